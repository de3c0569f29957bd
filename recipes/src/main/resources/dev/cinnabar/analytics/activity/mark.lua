-- keys: a shard's dictionary, its first days, and a day's bitmap.
-- args: the day's number, its time to live in ms, the most ids in a shard, then distinct ids.
-- Returns how many of them were not yet marked on that day.
local dictionary, first_days, bitmap = keys[1], keys[2], keys[3]
local numbers = redis.call('HMGET', dictionary, unpack(args, 4))
local size, newcomers
for i = 1, #numbers do
  if not numbers[i] then
    if not newcomers then size, newcomers = redis.call('STRLEN', first_days) / 2, {} end
    local last = #newcomers
    newcomers[last + 1], newcomers[last + 2] = args[i + 3], digits(size + last / 2)
  end
end

local marked = 0
if newcomers then
  marked = #newcomers / 2
  if size + marked > tonumber(args[3]) then
    return redis.error_reply('FULL A shard holds at most ' .. args[3] .. ' ids: use a new name with more shards')
  end
  redis.call('APPEND', first_days, string.rep(struct.pack('>I2', tonumber(args[1])), marked))
  redis.call('HSET', dictionary, unpack(newcomers))
  for i = 2, #newcomers, 2 do redis.call('SETBIT', bitmap, newcomers[i], '1') end
end
for i = 1, #numbers do
  local number = numbers[i]
  if number and redis.call('SETBIT', bitmap, number, '1') == 0 then
    marked = marked + 1
    -- Days may arrive in any order, as when history is imported.
    local place = '#' .. number
    if redis.call('BITFIELD', first_days, 'GET', 'u16', place)[1] > tonumber(args[1]) then
      redis.call('BITFIELD', first_days, 'SET', 'u16', place, args[1])
    end
  end
end
if marked > 0 then redis.call('PEXPIRE', bitmap, args[2]) end
return marked
