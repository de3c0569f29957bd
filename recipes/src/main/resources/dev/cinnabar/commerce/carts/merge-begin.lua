-- Records in a cart that a guest's is to be merged into it. Further args: 'TOKEN GUEST'.
--include cart.lua
if unfinished then return unfinished end
redis.call('HSET', cart, 'merge', args[5])
redis.call('HDEL', cart, 'rest')
return save(lines, true)
