-- keys: a user's months. args: the month, the day of it from 1, and the least time to live in ms.
-- Returns 1 if the day was not checked in before.
local days = struct.unpack('>I4', redis.call('HGET', keys[1], args[1]) or '\0\0\0\0')
local day = 2 ^ (32 - args[2])
if days % (day * 2) >= day then return 0 end

redis.call('HSET', keys[1], args[1], struct.pack('>I4', days + day))
if redis.call('PTTL', keys[1]) < tonumber(args[3]) then redis.call('PEXPIRE', keys[1], args[3]) end
return 1
