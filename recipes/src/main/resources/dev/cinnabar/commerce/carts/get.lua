-- Returns the lines.
--include cart.lua
return unfinished or (stored[1] and save(lines)) or ''
