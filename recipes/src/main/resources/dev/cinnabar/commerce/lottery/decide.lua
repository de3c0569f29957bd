-- Stores a result, unless there is one. keys: the state. args: the closing's token, the result.
-- Returns the stored result, or nil if the lottery was cleared since it closed.
if redis.call('HGET', keys[1], 'closed') ~= args[1] then return false end
redis.call('HSETNX', keys[1], 'result', args[2])
return redis.call('HGET', keys[1], 'result')
