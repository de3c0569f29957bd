-- Distances in meters on the sphere of Position.distanceTo. Angles are in radians.
local sin, cos, asin, sqrt, rad = math.sin, math.cos, math.asin, math.sqrt, math.rad
local min, max, pi = math.min, math.max, math.pi
local EARTH_RADIUS = 6372797.560856

-- Between points at two latitudes, whose longitudes are `apart`.
local function meters_between(from, to, apart)
  local down, across = sin((to - from) / 2), sin(apart / 2)
  local haversine = down * down + cos(from) * cos(to) * across * across
  return 2 * EARTH_RADIUS * asin(haversine < 1 and sqrt(haversine) or 1)
end

-- From a longitude to the nearest of those from `west` to `west + width`, around either way.
local function longitudes_apart(longitude, west, width)
  local east_of = (longitude - west) % (2 * pi)
  if east_of <= width then return 0 end
  return min(east_of - width, 2 * pi - east_of)
end

-- From a point to the nearest point of a meridian between two latitudes.
local function meters_to_meridian(latitude, apart, south, north)
  if apart == 0 then return max(south - latitude, latitude - north, 0) * EARTH_RADIUS end
  local closest = math.atan2(sin(latitude), cos(latitude) * cos(apart))
  if apart <= pi / 2 then
    return meters_between(latitude, closest < south and south or closest > north and north or closest, apart)
  end
  return min(meters_between(latitude, south, apart), meters_between(latitude, north, apart))
end
