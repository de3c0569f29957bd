-- args: ids. Returns the position of each, or false.
--include places.lua
local found = {}
for i, id in ipairs(args) do found[i] = position_of(id) end
return found
