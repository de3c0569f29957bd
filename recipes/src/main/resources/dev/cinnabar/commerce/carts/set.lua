-- Further args: one line, as it is to be. Returns the new lines.
--include cart.lua
local product, change = each_line(args[5])()
for other, quantity in each_line(lines) do
  if other == product then change = change - quantity end
end
return unfinished or add_or_refuse(product .. ':' .. digits(change) .. ' ')
