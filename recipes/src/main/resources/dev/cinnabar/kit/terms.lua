-- Stores a name's rules unless it has some, and returns those that are stored.
-- keys: its terms. args: the rules' field, the rules, and a retention in ms or '', which may change.
redis.call('HSETNX', keys[1], args[1], args[2])
local rules = redis.call('HGET', keys[1], args[1])
if rules == args[2] and args[3] ~= '' then redis.call('HSET', keys[1], 'retention', args[3]) end
return rules
