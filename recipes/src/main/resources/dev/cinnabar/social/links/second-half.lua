-- Applies the head of another shard's journal, less what has been applied before.
-- keys: the marks, and each entry's backward set.
-- args: the journal's slot, then each entry's stamp, sign and member, oldest first.
--include sides.lua
local marks, source = keys[1], args[1]
local stored = redis.call('HMGET', marks, source, 'clock')
local applied, first, last = tonumber(stored[1] or 0), 1, #keys - 1
while first <= last and tonumber(args[3 * first - 1]) <= applied do first = first + 1 end
if first > last then return 0 end

start_clock(stored[2], 0)
apply(first, last, function(i) return keys[i + 1], args[3 * i], args[3 * i + 1] end)
return redis.call('HSET', marks, 'clock', digits(stamp), source, args[#args - 2])
