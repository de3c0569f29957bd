-- Applies the head of another shard's journal, less what has been applied before.
-- keys: the marks, and each entry's backward set.
-- args: the journal's slot, then each entry's stamp, sign and member, oldest first.
--include sides.lua
local marks, source = keys[1], args[1]
local applied = tonumber(redis.call('HGET', marks, source) or 0)
local changes = {}
for i = 1, #keys - 1 do
  if tonumber(args[3 * i - 1]) > applied then
    changes[#changes + 1] = {keys[i + 1], args[3 * i], args[3 * i + 1]}
  end
end
if #changes == 0 then return 0 end
start_clock(marks, 0)
apply(changes)
stop_clock(marks)
return redis.call('HSET', marks, source, args[#args - 2])
