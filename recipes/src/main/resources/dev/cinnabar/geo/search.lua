-- Opens cells of the map, nearest first, within a budget. NearestFirst explains the method.
-- args: the center, or '' for that of the place named next; how far the area reaches in all, east
-- or west, and north or south; the distance that is covered already; how many places are
-- wanted; then the cells to open, or none for the whole map.
-- Returns the center, the members that may be in the area, and the cells that are still closed.
--include places.lua
--include /dev/cinnabar/page/sorted.lua
--include heap.lua
--include sphere.lua

-- The budget counts places read, and a cell as several. All tests leave slack for rounding, as the
-- client has the last word on each place.
local BUDGET, CELL_COST, LEAF, SLACK = 480, 4, 24, 1

local center = args[1] ~= '' and args[1] or position_of(args[2])
if not center then return false end
local latitude, longitude = string.match(center, '(%S+) (%S+)')
latitude, longitude = rad(latitude), rad(longitude)
local radius, east_or_west, north_or_south = string.match(args[3], '(%S+) (%S+) (%S+)')
radius, east_or_west, north_or_south = radius + SLACK, east_or_west + SLACK, north_or_south + SLACK
local covered, wanted = args[4] - SLACK, tonumber(args[5])
local is_box = east_or_west < radius or north_or_south < radius
local most_latitudes_apart = min(radius, north_or_south) / EARTH_RADIUS

-- The least distance to a cell, or nil if nothing in it can be wanted. A point is a cell of no size.
local function meters_to(south, west, height)
  local north = south + height
  if south - latitude > most_latitudes_apart or latitude - north > most_latitudes_apart then return end
  local apart = longitudes_apart(longitude, west, height * 2)
  if is_box then
    local narrowest = max(north, -south)
    if meters_between(narrowest, narrowest, apart) > east_or_west then return end
  end
  if covered > 0 then
    local from_antipode = longitudes_apart(longitude + pi, west, height * 2)
    if pi * EARTH_RADIUS - meters_to_meridian(-latitude, from_antipode, south, north) < covered then return end
  end
  local meters = height == 0 and meters_between(latitude, south, apart)
    or meters_to_meridian(latitude, apart, south, north)
  if meters <= radius then return meters end
end

-- The queue holds closed cells, and the distances of places that are not yet known to be next.
local queue, members = {}, {}

-- A cell's places have `span` scores from `first` on. `after` is the last one read, or ''.
local function offer(south, west, height, first, span, after)
  local meters = meters_to(south, west, height)
  if meters then
    push(queue, {meters = meters - SLACK, south, west, height, first, span, after})
  end
end

local function read(member)
  local north, east, id = string.match(member, '(%S+) (%S+) (.*)')
  local meters = meters_to(rad(north), rad(east), 0)
  if meters and not is_stale(id) then
    members[#members + 1] = member
    if meters > covered + 2 * SLACK or covered < 0 then push(queue, {meters = meters}) end
  end
end

local function split(south, west, height, first, span, visit)
  local half, quarter = height / 2, span / 4
  visit(south, west, half, first, quarter, '')
  visit(south + half, west, half, first + quarter, quarter, '')
  visit(south, west + height, half, first + 2 * quarter, quarter, '')
  visit(south + half, west + height, half, first + 3 * quarter, quarter, '')
end

-- Returns how many places it read.
local function open(south, west, height, first, span, after)
  local least, most = digits(first), digits(first + span - 1)
  local count = redis.call('ZCOUNT', cells, least, most)
  if count == 0 then return 0 end
  if count <= LEAF and after == '' then
    for _, member in ipairs(redis.call('ZRANGE', cells, least, most, 'BYSCORE')) do read(member) end
    return count
  end
  if span > 1 then
    split(south, west, height, first, span, offer)
    return 0
  end
  -- Any number of places may share the smallest cell.
  local page = sorted_page(cells, false, least, most, LEAF, least, after ~= '' and after)
  for i = 1, #page, 2 do read(page[i]) end
  if #page == 2 * LEAF then offer(south, west, height, first, span, page[#page - 1]) end
  return #page / 2
end

-- How far the area reaches to either side in longitude. One that is wide or near a pole has no bound.
local reach = min(radius, east_or_west + north_or_south) / EARTH_RADIUS
local most_apart = reach < 1 and sin(reach) < cos(latitude) / 2 and asin(sin(reach) / cos(latitude)) or pi

-- Cells that are much larger than the area are split unread, which leaves at most four.
local function zoom(south, west, height, first, span)
  if south - latitude > reach or latitude - south - height > reach
    or longitudes_apart(longitude, west, height * 2) > most_apart then return end
  if span > 1 and height > 4 * most_apart then return split(south, west, height, first, span, zoom) end
  offer(south, west, height, first, span, '')
end

local CELL = '>dddddds'
if #args == 5 then zoom(-pi / 2, -pi, pi, 0, 2 ^ 52) end
for i = 6, #args do offer(select(2, struct.unpack(CELL, args[i]))) end

local spent = 0
while queue[1] and wanted > 0 and spent < BUDGET do
  local nearest = pop(queue)
  if nearest[1] then spent = spent + CELL_COST + open(unpack(nearest)) else wanted = wanted - 1 end
end

local closed = {}
for _, cell in ipairs(queue) do
  if cell[1] then closed[#closed + 1] = struct.pack(CELL, cell.meters, unpack(cell)) end
end
return {center, members, closed}
