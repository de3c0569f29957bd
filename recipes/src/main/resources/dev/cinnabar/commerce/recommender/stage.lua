-- Adds a block to a draft, which lapses if its writer stops.
-- keys: the draft. args: the block's number, the block, the time to live in ms.
redis.call('HSET', keys[1], args[1], args[2])
return redis.call('PEXPIRE', keys[1], args[3])
