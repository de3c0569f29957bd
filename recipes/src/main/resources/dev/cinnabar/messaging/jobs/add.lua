-- Adds a job, unless its id is taken.
-- keys: the jobs, and the ready or the delayed set.
-- args: the id, the payload and, unless the job is a plain one: its place, a number, and what that
--       is: its due time ('at'), its delay ('in'), or what its priority adds to a score ('now').
-- Returns 1 if it was added.
--include line.lua
local jobs, id, place = keys[1], args[1], args[3] or args[1]
if redis.call('HSETNX', jobs, id, args[2]) == 0 then return 0 end
if place ~= id then redis.call('HSET', jobs, id .. ':place', place) end
local number, kind = args[4] or 0, args[5]
line_up(jobs, keys[2], kind == 'at' and number or kind == 'in' and after(number) or now_ms() + number, place)
return 1
