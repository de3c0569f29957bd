-- Own args: an id. Returns its rank from 0 and its score, or nil.
--include decay.lua
local level = redis.call('ZSCORE', items, args[2])
return level and {redis.call('ZREVRANK', items, args[2]), score_now(level)}
