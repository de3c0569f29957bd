-- keys: the jobs. Ends a pause, and wakes the workers.
if redis.call('HDEL', keys[1], ':paused') == 1 then redis.pcall('PUBLISH', keys[1], '') end
