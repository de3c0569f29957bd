-- Stores an entry, and tells the near caches.
-- args: the channel, the message, a new token, the entry's body, its ms.
--include entry.lua
redis.call('PUBLISH', args[1], args[2])
write_entry(args[4], args[5], args[3])
return 0
