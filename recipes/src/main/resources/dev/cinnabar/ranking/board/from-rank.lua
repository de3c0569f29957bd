-- Own args: the first and the last rank. Returns a slice.
--include slice.lua
return slice(tonumber(args[2]), tonumber(args[3]))
