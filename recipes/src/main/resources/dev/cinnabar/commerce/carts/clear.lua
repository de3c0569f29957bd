-- Returns the new lines.
--include cart.lua
return unfinished or save('')
