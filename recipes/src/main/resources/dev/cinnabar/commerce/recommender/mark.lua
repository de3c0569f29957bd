-- Further args: items, which count as seen from now.
--include seen.lua
mark(args, 2)
