-- Would read a neighbour's key in a batch.
return redis.call('GET', KEYS[1])
