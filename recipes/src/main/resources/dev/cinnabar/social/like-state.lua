-- keys: an item's likers. args: a user. Returns whether the user is one, and how many there are.
return {redis.call('ZSCORE', keys[1], args[1]) and 1 or 0, redis.call('ZCARD', keys[1])}
