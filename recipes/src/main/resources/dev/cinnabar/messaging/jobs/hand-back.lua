-- Ends a lease on a job that is not done, unless the job has been taken from its worker.
-- keys: the jobs, running, and the set that it goes to: ready, delayed or dead.
-- args: its place, that set's state and, if it failed, the wait in ms and the cause.
-- Returns 1 if the worker still held it.
--include line.lua
--include place.lua
local jobs, running, target = keys[1], keys[2], keys[3]
local job, state = parse(args[1]), args[2]
if redis.call('ZREM', running, args[1]) == 0 then return 0 end

if state == 'READY' then
  line_up(jobs, target, ready_score(job, 0), next_turn(jobs, job))
  return 1
end

job.failures = job.failures + 1
redis.call('HSET', jobs, job.id .. ':cause', args[4])
if state == 'DEAD' then
  redis.call('ZADD', target, now_ms(), next_turn(jobs, job))
else
  line_up(jobs, target, after(args[3]), next_turn(jobs, job))
end
return 1
