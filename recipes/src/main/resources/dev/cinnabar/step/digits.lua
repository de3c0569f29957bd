-- A whole number with all its digits.
local function digits(number) return string.format('%d', number) end
