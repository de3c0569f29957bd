-- keys: the settings. args: a writer's zone, and its retention in ms.
-- Stores them, unless another zone is stored. Returns the zone that holds.
local zone = redis.call('HGET', keys[1], 'zone') or args[1]
if zone == args[1] then redis.call('HSET', keys[1], 'zone', zone, 'retention', args[2]) end
return zone
