-- Stores a recipe's rules unless it has some.
-- keys: its terms. args: the rules, and a retention in ms or '', which may change.
-- Returns the rules that are stored.
redis.call('HSETNX', keys[1], 'rules', args[1])
local rules = redis.call('HGET', keys[1], 'rules')
if rules == args[1] and args[2] ~= '' then redis.call('HSET', keys[1], 'retention', args[2]) end
return rules
