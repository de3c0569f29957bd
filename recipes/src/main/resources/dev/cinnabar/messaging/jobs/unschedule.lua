-- keys: the schedules, the timetable. args: an id. Returns 1 if there was such a schedule.
redis.call('HDEL', keys[1], args[1], args[1] .. ':payload')
return redis.call('ZREM', keys[2], args[1])
