-- Changes a score on a rolling board, and returns the new one.
-- Own args: a write's, then today and its start.
--include change.lua
--include rolling.lua
--include expire.lua
local today, refusal = args[6], too_early(args[7])
if refusal then return refusal end

local function part(part_stamp, score, day)
  return part_stamp .. ':' .. string.format(score % 1 == 0 and WHOLE or FRACTION, score) .. ':' .. day
end

local parts, latest = {}, 0
for old_stamp, score, day in string.gmatch(entry and current(entry) or '', PART) do
  local old = tonumber(score)
  local new = changed(old)
  if not new then return redis.error_reply(string.format(OUT_OF_RANGE, id, old, args[4])) end
  parts[#parts + 1], latest = part(new == old and old_stamp or stamp, new, day), day
end
if tonumber(latest) < tonumber(today) then parts[#parts + 1] = part(stamp, number, today) end

replace(id, entry, table.concat(parts, ' '))
redis.call('HSET', entries, ':stamp', stamp)
expire_after(millis_to_live)
-- Newcomers make room, so that a board which nobody reads does not grow for ever.
if not entry then roll(2) end
return string.match(parts[1], '[^:]+', STAMPED + 1)
