-- Leases the next job of a queue to a worker.
-- Keys: waiting ids, jobs by id, leases. Arguments: worker, end of the lease. Result: the job.
local id = redis.call('LPOP', KEYS[1])
if not id then
  return redis.error_reply('ERR the queue is empty')
end

local job = cjson.decode(redis.call('HGET', KEYS[2], id))
job.attempts = job.attempts + 1
job.worker = ARGV[1]
local encoded = cjson.encode(job)

redis.call('HSET', KEYS[2], id, encoded)
redis.call('ZADD', KEYS[3], ARGV[2], id)
return encoded
