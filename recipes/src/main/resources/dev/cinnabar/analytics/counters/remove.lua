-- Removes a subject whose changes are tracked, and tells whether it had any field. The database
-- hears of it either way, since it may still hold a subject that has expired here.
-- keys: the subject's hash, then the keys of write-behind.
--include /dev/cinnabar/writebehind/mark.lua
mark(keys[2], keys[3], keys[1], {})
return redis.call('UNLINK', keys[1])
