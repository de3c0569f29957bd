-- Forgets events that were handled, by whichever attempt. Further args: their members.
--include group.lua
local ids = {}
for i = 2, #args do ids[i - 1] = id_of(args[i]) end
redis.call('XACK', stream, group, unpack(ids))
if redis.call('EXISTS', notes) == 1 then forget(unpack(args, 2)) end
return redis.call('ZREM', due, unpack(args, 2))
