-- Changes a score on a board that does not roll, and returns the new one.
--include change.lua
local old = entry and tonumber(string.sub(entry, STAMPED + 1))
local new = changed(old)
if not new then return redis.error_reply(string.format(OUT_OF_RANGE, id, old, args[4])) end

local score = string.format(new % 1 == 0 and WHOLE or FRACTION, new)
if new == old then return score end
redis.call('ZADD', ranks, score, stamp .. ':' .. id)
if entry then redis.call('ZREM', ranks, string.sub(entry, 1, STAMPED) .. id) end
redis.call('HSET', entries, id, stamp .. ':' .. score, ':stamp', stamp)
if millis_to_live then
  --include expire.lua
  expire_after(millis_to_live)
end
return score
