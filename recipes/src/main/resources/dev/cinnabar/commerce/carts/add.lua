-- Further args: lines to add, all or none. Returns the new lines.
--include cart.lua
return unfinished or add_or_refuse(args[5])
