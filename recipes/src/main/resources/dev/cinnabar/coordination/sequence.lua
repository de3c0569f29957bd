-- keys: the number of the last batch. args: the last that the caller had. Returns a new number.
local last = tonumber(redis.call('GET', keys[1]) or 0)
local batch = digits(math.max(last + 1, args[1] + 1, now_us()))
redis.call('SET', keys[1], batch)
return batch
