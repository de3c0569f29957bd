-- Stores a schedule. One whose rule is unchanged keeps its next time, so that an application which
-- declares it at each start loses no firing that fell due meanwhile.
-- keys: the jobs, the schedules, the timetable. args: the id, the rule, the payload, its first time.
--include line.lua
local jobs, schedules, timetable, id = keys[1], keys[2], keys[3], args[1]
local unchanged = redis.call('HGET', schedules, id) == args[2] and redis.call('ZSCORE', timetable, id)
redis.call('HSET', schedules, id, args[2], id .. ':payload', args[3])
if not unchanged then line_up(jobs, timetable, args[4], id) end
