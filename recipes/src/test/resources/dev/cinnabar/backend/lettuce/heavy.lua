-- Takes some milliseconds on any machine, and counts itself.
local sum = 0
for i = 1, 500000 do sum = sum + i % 7 end
return redis.call('INCR', keys[1])
