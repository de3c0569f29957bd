--include place.lua
-- A job as listings show it: its place, score, payload and cause.
local function describe(jobs, place, score)
  local id = id_of(place)
  local stored = redis.call('HMGET', jobs, id, id .. ':cause')
  return {place, score, stored[1] or '', stored[2]}
end
