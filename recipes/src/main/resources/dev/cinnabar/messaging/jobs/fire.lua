-- Moves a schedule on and adds its job, unless another worker has, or the schedule has changed.
-- keys: the jobs, ready, the schedules, the timetable.
-- args: its id, time and rule as they were read, its next time, and the job's id and place if any.
--include line.lua
local jobs, ready, schedules, timetable = keys[1], keys[2], keys[3], keys[4]
local id, time, rule, next_time, job, place = unpack(args, 1, 6)
if tonumber(redis.call('ZSCORE', timetable, id)) ~= tonumber(time) then return 0 end
if (redis.call('HGET', schedules, id) or '') ~= rule then return 0 end

if job and redis.call('HSETNX', jobs, job, redis.call('HGET', schedules, id .. ':payload') or '') == 1 then
  redis.call('HSET', jobs, job .. ':place', place)
  line_up(jobs, ready, time, place)
end
redis.call('ZADD', timetable, next_time, id)
return 1
