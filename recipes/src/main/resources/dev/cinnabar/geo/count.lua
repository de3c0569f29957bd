-- Returns how many places have a position.
--include places.lua
return redis.call('HLEN', positions) - dated + count_live(deadlines)
