-- Voids all entries and leases of a shard, and tells the near caches.
-- keys: the generation. args: the channel, the message.
redis.call('DEL', keys[1])
redis.call('PUBLISH', args[1], args[2])
return 0
