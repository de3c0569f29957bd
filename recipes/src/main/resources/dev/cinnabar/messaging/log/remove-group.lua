-- Removes a group with all that it keeps, and tells whether there was one.
--include group.lua
redis.call('UNLINK', due, dead, copies, notes)
return redis.call('EXISTS', stream) == 1 and redis.call('XGROUP', 'DESTROY', stream, group)
