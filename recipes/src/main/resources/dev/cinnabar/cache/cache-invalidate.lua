-- Removes an entry, ends any load of it, and tells the near caches.
-- args: the channel, the message.
--include lease.lua
redis.call('DEL', entry)
end_lease()
redis.call('PUBLISH', args[1], args[2])
return 0
