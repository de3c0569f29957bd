-- Ends a lease, and tells whether its element had not been put back.
-- keys: those of deque.lua and, if the element cannot be decoded: the list that keeps it. args: the token.
local state, leases = keys[2], keys[3]
local unreadable = keys[4] and redis.call('HGET', state, args[1])
if unreadable then redis.call('RPUSH', keys[4], unreadable) end
if redis.call('HDEL', state, args[1]) == 0 then return false end
redis.call('ZREM', leases, args[1])
return true
