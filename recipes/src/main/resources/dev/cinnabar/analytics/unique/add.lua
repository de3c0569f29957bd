-- keys: a subject's HyperLogLog of one day. args: its time to live in ms, then the visitors.
if redis.call('PFADD', keys[1], unpack(args, 2)) == 1 then redis.call('PEXPIRE', keys[1], args[1]) end
