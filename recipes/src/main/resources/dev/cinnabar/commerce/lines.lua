-- Lines are text, 'PRODUCT:QUANTITY ' for each in turn. An escaped id has no colon and no space.

-- Gives each line's product and quantity, both as text.
local function each_line(lines) return string.gmatch(lines, '([^:]*):(%-?%d+) ') end
