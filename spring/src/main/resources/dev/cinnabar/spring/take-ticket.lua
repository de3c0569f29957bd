-- keys: the tickets. args: the field, a new ticket, the key's lifetime in ms.
-- Returns the field's ticket, which is the new one if it had none.
redis.call('HSETNX', keys[1], args[1], args[2])
redis.call('PEXPIRE', keys[1], args[3])
return redis.call('HGET', keys[1], args[1])
