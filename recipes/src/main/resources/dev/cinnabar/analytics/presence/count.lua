-- keys: a shard's online users. Returns how many are online.
--include /dev/cinnabar/step/expiring.lua
return count_live(keys[1])
