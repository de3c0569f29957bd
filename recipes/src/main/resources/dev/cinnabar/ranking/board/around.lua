-- Own args: an id, and how many to take on each side. Returns a slice, empty if the id is absent.
--include rank.lua
--include slice.lua
local rank = rank_of(args[2])
if not rank then return {0, {}} end
return slice(math.max(0, rank - args[3]), rank + args[3])
