-- Fills a table with pseudo-random numbers and folds it, with no call to the server.
-- Arguments: count, seed. Result: the sum of the rises between neighbours.
local count, state = tonumber(ARGV[1]), tonumber(ARGV[2])
local values = {}
for i = 1, count do
  state = (state * 75 + 74) % 65537
  values[i] = state
end

local rises, previous = 0, 0
for _, value in ipairs(values) do
  if value > previous then
    rises = rises + value - previous
  end
  previous = value
end
return rises
