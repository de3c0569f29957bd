-- keys: ready, delayed, running, dead. Returns the number of jobs in each state.
-- A job that is due is ready, whether or not a worker has moved it yet.
local due = redis.call('ZCOUNT', keys[2], '-inf', now_ms())
return {
  redis.call('ZCARD', keys[1]) + due, redis.call('ZCARD', keys[2]) - due,
  redis.call('ZCARD', keys[3]), redis.call('ZCARD', keys[4])}
