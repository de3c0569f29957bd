-- Gives out a stamp: the server's time in microseconds, or more if that would not be a new one.
-- keys: the last stamp. args: the last that the caller had, or 0.
local last = tonumber(redis.call('GET', keys[1]) or 0)
local stamp = digits(math.max(last + 1, args[1] + 1, now_us()))
redis.call('SET', keys[1], stamp)
return stamp
