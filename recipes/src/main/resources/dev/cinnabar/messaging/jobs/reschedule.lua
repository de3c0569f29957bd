-- Gives a waiting job another due time.
-- keys: the jobs, ready, delayed. args: the id, the delay in ms, and 'at' if that is a time.
-- Returns 1 if it was waiting.
--include line.lua
--include place.lua
local jobs, ready, delayed = keys[1], keys[2], keys[3]
local place = place_of(jobs, args[1])
if not redis.call('ZSCORE', delayed, place) and redis.call('ZREM', ready, place) == 0 then return 0 end
line_up(jobs, delayed, args[3] == 'at' and args[2] or after(args[2]), place)
return 1
