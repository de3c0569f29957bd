-- A board of the last days. An entry has a part for each day on which its member was written,
-- oldest first: STAMP:SCORE:DAY, the standing that the writes from that day on would give. A write
-- changes every part, and the first is the one that is ranked. So a day leaves by dropping a part:
-- nothing is subtracted, no rounding builds up, and 'set' and 'best' roll just as 'add' does.
--include drop.lua
local PART = '(%d+):([^:]+):(%d+)'
local first_day = tonumber(args[#args])

-- A day that has left is gone for all, so a client whose clock is fast must not end one. Takes the
-- start of the client's today in ms, and returns an error if that lies too far ahead.
local function too_early(today_start)
  local LEEWAY_MS = 300000
  local ahead = today_start - now_ms()
  return ahead > LEEWAY_MS and redis.error_reply(string.format(
    "CLOCK The client's day begins in %d seconds by the store's clock: correct the clock that is wrong",
    ahead / 1000))
end

-- The parts of an entry that still count, or nil.
local function current(entry)
  for at, day in string.gmatch(entry, '()%d+:[^:]+:(%d+)') do
    if tonumber(day) >= first_day then return string.sub(entry, at) end
  end
end

local function replace(id, old, new)
  local stamp, score, day = string.match(new, PART)
  local old_stamp, _, old_day = string.match(old or '', PART)
  redis.call('ZADD', ranks, score, stamp .. ':' .. id)
  if old and old_stamp ~= stamp then redis.call('ZREM', ranks, old_stamp .. ':' .. id) end
  if old_day ~= day then redis.call('ZADD', oldest, day, id) end
  redis.call('HSET', entries, id, new)
end

-- Brings up to `limit` members up to date, and returns how many. That may empty the board.
local function roll(limit)
  local due = redis.call('ZRANGE', oldest, '-inf', '(' .. args[#args], 'BYSCORE', 'LIMIT', 0, limit)
  for _, id in ipairs(due) do
    local entry = redis.call('HGET', entries, id)
    local rest = entry and current(entry)
    if rest then
      replace(id, entry, rest)
    elseif entry then
      drop(id, entry)
    else
      -- The entries were evicted or deleted, and readers must not wait for this one for ever.
      redis.call('ZREM', oldest, id)
    end
  end
  return #due
end
