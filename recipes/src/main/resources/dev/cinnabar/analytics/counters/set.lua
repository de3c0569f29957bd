-- Sets a counter to the amount.
--include write.lua
return written(redis.call('HSET', key, field, amount))
