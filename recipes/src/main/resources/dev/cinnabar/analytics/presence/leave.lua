-- keys: a shard's online users, and a user's last-seen time.
-- args: the user, and the retention in ms. Returns 1 if the user was online.
--include /dev/cinnabar/step/expiring.lua
if not live_until(keys[1], args[1]) then return 0 end
redis.call('SET', keys[2], digits(now_ms()), 'PX', args[2])
return redis.call('ZREM', keys[1], args[1])
