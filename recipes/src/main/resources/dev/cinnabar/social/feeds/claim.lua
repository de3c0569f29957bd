-- keys: a shard's fan-outs. args: one of them, and for how many ms to take it.
-- Returns whether it was overdue, and is now the caller's.
local due = tonumber(redis.call('ZSCORE', keys[1], args[1]))
if not due or due > now_ms() then return 0 end
redis.call('ZADD', keys[1], digits(now_ms() + args[2]), args[1])
return 1
