-- Extends leases. keys: running. args: the lease in ms, then places.
-- Returns 1 or 0 for each place: whether its worker still holds it.
local running, deadline, held = keys[1], digits(now_ms() + 1 + args[1]), {}

-- A full server refuses a script whose first write may take memory. No place is empty.
redis.call('ZREM', running, '')
for i = 2, #args do
  held[i - 1] = redis.call('ZSCORE', running, args[i]) and 1 or 0
  redis.call('ZADD', running, 'XX', deadline, args[i])
end
return held
