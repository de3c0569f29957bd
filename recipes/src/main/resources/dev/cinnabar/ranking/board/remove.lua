-- Own args: an id. Returns whether it was on the board.
--include drop.lua
local entry = redis.call('HGET', entries, args[2])
if not entry then return false end
drop(args[2], entry)
return not oldest or tonumber(string.match(entry, '%d+$', -8)) >= tonumber(args[#args])
