-- The keys of every step:
--   positions: a hash from each id to 'LATITUDE LONGITUDE'.
--   cells: a sorted set of 'LATITUDE LONGITUDE ID', scored by 52 bits of the geohash.
--   deadlines: the ids whose positions go stale, as expiring members.
local positions, cells, deadlines = keys[1], keys[2], keys[3]

-- How many places have a deadline. Writers keep it up, as they may not ask a key that they emptied.
local dated = redis.call('ZCARD', deadlines)

local function is_stale(id)
  local deadline = dated > 0 and redis.call('ZSCORE', deadlines, id)
  return deadline and tonumber(deadline) <= now_ms()
end

local function position_of(id)
  return not is_stale(id) and redis.call('HGET', positions, id)
end
