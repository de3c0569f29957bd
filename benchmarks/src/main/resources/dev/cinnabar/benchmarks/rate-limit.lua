-- Takes a token from a bucket. Makes the same four calls whether or not there is one.
-- Keys: bucket. Arguments: capacity, milliseconds to refill it. Result: 1 if allowed, else 0.
local capacity, period = tonumber(ARGV[1]), tonumber(ARGV[2])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local bucket = redis.call('HMGET', KEYS[1], 'tokens', 'at')
local earned = (now - (tonumber(bucket[2]) or 0)) * capacity / period
local tokens = math.min(capacity, (tonumber(bucket[1]) or 0) + earned)
local taken = tokens >= 1 and 1 or 0

redis.call('HSET', KEYS[1], 'tokens', tokens - taken, 'at', now)
redis.call('PEXPIRE', KEYS[1], period)
return taken
