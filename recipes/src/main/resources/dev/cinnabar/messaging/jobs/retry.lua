-- Makes a dead letter ready, with all its attempts before it.
-- keys: the jobs, ready, dead. args: the id, or none for the oldest. Returns 1 if there was one.
--include line.lua
--include place.lua
local jobs, ready, dead = keys[1], keys[2], keys[3]
local place = args[1] and place_of(jobs, args[1]) or redis.call('ZRANGE', dead, 0, 0)[1]
if not place or redis.call('ZREM', dead, place) == 0 then return 0 end
local job = parse(place)
job.failures, job.lapses = 0, 0
line_up(jobs, ready, ready_score(job, after(0)), next_turn(jobs, job))
redis.call('HDEL', jobs, job.id .. ':cause')
return 1
