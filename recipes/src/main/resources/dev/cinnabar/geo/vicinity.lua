-- Reads a block of cells about a center, of a size that suits the density there. See Vicinity.
-- args: the center and its score, or '' and the id of a place; how many places a circle within the
-- block should hold; the greatest radius that is of use, in rows.
-- Returns the center and, unless the block would be too costly, its first row and column, those that
-- follow its last, and then texts with a member on each line.
--include places.lua
local ROWS, SAMPLE, MOST_CELLS, MOST_PLACES = 2 ^ 26, 32, 25, 480
local call, floor, min, max = redis.call, math.floor, math.min, math.max

local center, score = args[1], args[2]
if center == '' then
  center = position_of(args[2])
  if not center then return false end
  score = call('ZSCORE', cells, center .. ' ' .. args[2])
  if not score then return {center} end
end
local latitude, longitude = string.match(center, '(%S+) (%S+)')
latitude = tonumber(latitude)
local row, column = (latitude + 90) / 180 * ROWS, (longitude + 180) / 360 * ROWS

-- A score stands for a smallest cell, so the scores that some places span tell their density. One
-- side may have leapt over empty land.
local above = call('ZRANGE', cells, score, '+inf', 'BYSCORE', 'LIMIT', SAMPLE, '1', 'WITHSCORES')[2]
local below = call('ZRANGE', cells, score, '-inf', 'BYSCORE', 'REV', 'LIMIT', SAMPLE, '1', 'WITHSCORES')[2]
score = tonumber(score)
above, below = above and above - score or math.huge, below and score - below or math.huge
local span = min((above + below) / 2, 1.25 * min(above, below))

local aspect = 2 * math.cos(math.rad(latitude))
local rows = min(math.sqrt(args[3] * span / SAMPLE * aspect / math.pi) + 8, args[4])
local columns = rows / aspect
local _, level = math.frexp(min(0.6 * math.sqrt(rows * columns), ROWS - 1))
local side = 2 ^ level
local south, north = floor(max(row - rows, 0) / side), floor(min(row + rows, ROWS - 1) / side)
local west, east = floor(max(column - columns, 0) / side), floor(min(column + columns, ROWS - 1) / side)
if (north - south + 1) * (east - west + 1) > MOST_CELLS then return {center} end

-- A cell's number has the bits of its column and of its row in turn.
local SPREAD = {0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85}
local function spread(bits)
  local apart, unit = 0, 1
  while bits > 0 do
    local low = bits % 16
    apart, bits, unit = apart + SPREAD[low + 1] * unit, (bits - low) / 16, unit * 256
  end
  return apart
end
local block, height, count = {}, north - south + 1, 0
local first_column = 2 * spread(west)
for y = south, north do
  count = count + 1
  block[count] = first_column + spread(y)
end
for x = west + 1, east do
  local shift = 2 * spread(x) - first_column
  for i = 1, height do block[count + i] = block[i] + shift end
  count = count + height
end
table.sort(block)

local some_stale = dated > 0 and call('ZCOUNT', deadlines, '-inf', digits(now_ms())) > 0
local reply = {center, south * side, west * side, (north + 1) * side, (east + 1) * side}
local left, scores, first = MOST_PLACES, side * side, block[1]
for i = 1, count do
  if block[i + 1] ~= block[i] + 1 then
    local members = call('ZRANGE', cells, first * scores, (block[i] + 1) * scores - 1, 'BYSCORE', 'LIMIT', '0', left)
    left, first = left - #members, block[i + 1]
    if left == 0 then return {center} end
    if some_stale then
      for _, member in ipairs(members) do
        if not is_stale(string.match(member, '%S+ %S+ (.*)')) then reply[#reply + 1] = member end
      end
    elseif members[1] then
      reply[#reply + 1] = table.concat(members, '\n')
    end
  end
end
return reply
