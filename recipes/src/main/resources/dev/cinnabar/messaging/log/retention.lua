-- args: the most events to keep or '', the greatest age in ms or '', and 'drop' if groups may lose
-- events or ''.
--include stream.lua
local max_length, max_age, may_drop = tonumber(args[1]), tonumber(args[2]), args[3] ~= ''
local MOST_TRIMMED = 255

-- A version before which all events are too old. It passes at least half of those that are.
local function past_the_old(first)
  local keep, stride = first, 1
  while stride <= MOST_TRIMMED do
    local version, millis = first_from(first + stride - 1)
    if not version or millis + max_age > now_ms() then break end
    keep, stride = version + 1, stride * 2
  end
  return keep
end

local function before_any_group(keep)
  for _, group in ipairs(groups()) do
    local needed = group.read + 1
    if group.pending > 0 then needed = parse_id(redis.call('XPENDING', stream, group.name)[2]) end
    keep = math.min(keep, needed)
  end
  return keep
end

-- Drops some of what the retention lets go, more than one step appends, and returns how many.
local function trim(last)
  local first = (max_length or max_age) and first_from(0)
  if not first then return 0 end
  local keep = math.max(max_length and last - max_length + 1 or 0, max_age and past_the_old(first) or 0)
  if keep > first and not may_drop then keep = before_any_group(keep) end
  if keep <= first then return 0 end
  return redis.call('XTRIM', stream, 'MINID', digits(math.min(keep, first + MOST_TRIMMED)))
end
