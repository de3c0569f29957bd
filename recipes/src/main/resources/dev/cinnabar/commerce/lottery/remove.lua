-- keys: the state, the entrants. args: an id. Returns whether it was there, or nil if it is closed.
return redis.call('HEXISTS', keys[1], 'closed') == 0 and redis.call('ZREM', keys[2], args[1])
