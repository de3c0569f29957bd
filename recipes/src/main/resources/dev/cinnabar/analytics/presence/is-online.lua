-- keys: a shard's online users. args: a user. Returns 1 if the user is online.
--include /dev/cinnabar/step/expiring.lua
return live_until(keys[1], args[1]) and 1 or 0
