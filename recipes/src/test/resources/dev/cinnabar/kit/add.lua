-- keys: the count. args: the amount. Returns the new count.
--include positive.lua
if not positive(args[1]) then return redis.error_reply('NEGATIVE The amount is ' .. args[1]) end
return redis.call('INCRBY', keys[1], args[1])
