-- keys: a shard's online users, and a user's last-seen time.
-- args: the user, the timeout and the retention, in ms. Returns 1 if the user was offline.
--include /dev/cinnabar/step/expiring.lua
local was_online = live_until(keys[1], args[1])
keep_until(keys[1], args[1], now_ms() + args[2])
redis.call('SET', keys[2], digits(now_ms()), 'PX', digits(args[2] + args[3]))

-- More go than the one that came, so those who vanished cannot pile up.
if not was_online then sweep(keys[1], 4) end
return was_online and 0 or 1
