-- Own args: the last rank, from 0. Returns ids and scores in turn.
--include decay.lua
local top = redis.call('ZREVRANGE', items, 0, args[2], 'WITHSCORES')
for i = 2, #top, 2 do top[i] = score_now(top[i]) end
return top
