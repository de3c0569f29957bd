-- Retries or removes a dead letter, and tells whether it could.
-- Further args: its version, and 'retry' or 'remove'.
--include group.lua
local member = redis.call('ZRANGE', dead, args[2], args[2], 'BYSCORE')[1]
if not member then return false end
if args[3] == 'remove' then return forget(member) end
if redis.call('HEXISTS', copies, member) == 0 then return false end

redis.call('HSET', notes, member, '0 waiting')
redis.call('ZADD', due, 0, member)
redis.call('PUBLISH', stream, '')
return redis.call('ZREM', dead, member)
