-- Puts a member in a set that workers wait for. Sleeping workers know of the one that was first
-- there, so only a new first needs to wake them. Their channel has the name of the hash. They also
-- poll, so a user who may not publish only waits longer.
local function line_up(jobs, set, score, place)
  redis.call('ZADD', set, score, place)
  if redis.call('ZRANK', set, place) == 0 then redis.pcall('PUBLISH', jobs, '') end
end

-- A delay counts from the next whole millisecond, so that no job starts early.
local function after(delay)
  if tonumber(delay) == 0 then return now_ms() end
  return math.ceil(now_us() / 1000) + delay
end
