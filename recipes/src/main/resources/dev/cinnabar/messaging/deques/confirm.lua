-- Ends a lease, and tells whether its element had not been put back.
-- A further key, if the element cannot be decoded: the list that keeps it. args: the token.
--include deque.lua
if redis.call('HEXISTS', state, args[1]) == 0 then return false end
if keys[4] then redis.call('RPUSH', keys[4], redis.call('HGET', state, args[1])) end
redis.call('HDEL', state, args[1])
redis.call('ZREM', leases, args[1])
return true
