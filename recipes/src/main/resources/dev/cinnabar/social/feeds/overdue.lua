-- keys: a shard's fan-outs. args: the most to return. Returns those whose owner's time is up.
return redis.call('ZRANGE', keys[1], '-inf', digits(now_ms()), 'BYSCORE', 'LIMIT', 0, args[1])
