-- keys: the state, the entrants. args: a new token, which tells this closing from one after a clear.
-- Returns the token of the first closing, the number of entrants, and the result or nil.
redis.call('HSETNX', keys[1], 'closed', args[1])
local state = redis.call('HMGET', keys[1], 'closed', 'result')
return {state[1], redis.call('ZCARD', keys[2]), state[2]}
