-- keys: a shard's dictionary, and a day's bitmap. args: an id. Returns 1 if it is marked.
local number = redis.call('HGET', keys[1], args[1])
return number and redis.call('GETBIT', keys[2], number)
