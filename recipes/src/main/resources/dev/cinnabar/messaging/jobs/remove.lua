-- Forgets a job if it is in one of some sets.
-- keys: the jobs, then the sets. args: the id. Returns 1 if it was there.
--include place.lua
local jobs, id = keys[1], args[1]
local place = place_of(jobs, id)
for i = 2, #keys do
  if redis.call('ZREM', keys[i], place) == 1 then
    redis.call('HDEL', jobs, id, id .. ':place', id .. ':cause')
    return 1
  end
end
return 0
