-- Adds posts that a timeline lacks, and journals their fan-out.
-- keys: the timeline, its shard's fan-outs.
-- args: the cap, the fan-out, how many ms it is left to the caller, then each post's time and name.
-- Returns how many were new, and the first post's time.
--include capped.lua
local added = redis.call('ZADD', keys[1], 'NX', unpack(args, 4))
local time = redis.call('ZSCORE', keys[1], args[5])
if added > 0 then
  trim(keys[1], args[1], added)
  redis.call('ZADD', keys[2], digits(now_ms() + args[3]), args[2])
end
return {added, time}
