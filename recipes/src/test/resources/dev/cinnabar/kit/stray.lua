-- keys: any. args: a way to touch a key, and that key.
local way, key = args[1], args[2]
if way == 'variable' then return redis.call('GET', key) end
if way == 'expression' then return redis.call('GET', key .. '') end
if way == 'second' then return redis.call('DEL', keys[1], key) end
if way == 'protected' then return redis.pcall('EXISTS', key) end
local call = redis.call
return call('ZUNION', 2, keys[1], key)
