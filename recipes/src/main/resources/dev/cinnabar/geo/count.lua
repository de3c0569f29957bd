-- Returns how many places have a position.
--include places.lua
--include /dev/cinnabar/step/expiring.lua
return redis.call('HLEN', positions) - dated + count_live(deadlines)
