-- Ends a turn, and tells whether it was still held.
-- args: its version, how many subjects were written, those, then the others in their new order.
--include mark.lua
--include turn.lua
local last_written = 2 + args[2]

if not holds_turn(args[1]) then
  for i = 3, #args do
    local newest = redis.call('HGET', doubts, args[i])
    if newest and newest ~= '' then redis.call('HSETNX', states, args[i], newest) end
    if redis.call('HEXISTS', states, args[i]) == 1 then line_up(line, args[i]) end
  end
  return false
end

redis.call('HDEL', turn, 'deadline', 'members')
local place = last_place(line)
for i = last_written + 1, #args do
  redis.call('ZADD', line, 'XX', digits(place + i - last_written), args[i])
end

local done, any_doubts = {}, redis.call('EXISTS', doubts) == 1
for i = 3, last_written do
  local member = args[i]
  if tonumber(redis.call('ZSCORE', line, member) or -1) == TAKEN then
    done[#done + 1] = member
    if any_doubts and redis.call('HEXISTS', doubts, member) == 1 then
      redis.call('HSET', doubts, member, redis.call('HGET', states, member) or '')
    end
  end
end
if #done > 0 then
  redis.call('HDEL', states, unpack(done))
  redis.call('ZREM', line, unpack(done))
end
return true
