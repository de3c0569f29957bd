-- Further arg: a member. Returns its note and its payload, which may be nil; or nil if it is not dead.
--include group.lua
if not redis.call('ZSCORE', dead, args[2]) then return false end
return {note_of(args[2]), redis.call('HGET', copies, args[2])}
