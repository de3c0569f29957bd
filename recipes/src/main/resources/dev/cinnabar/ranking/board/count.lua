-- Own args: the least and the greatest score. Returns how many members lie within them.
--include read.lua
return redis.call('ZCOUNT', ranks, args[2], args[3])
