-- Puts back the elements whose leases have lapsed, then moves one from the list to a new lease.
-- args: the lease's token, which starts with 'L' for the head or 'R' for the tail; its length in ms.
-- Returns the element, or nil.
--include deque.lua
local token, side = args[1], string.sub(args[1], 1, 1)
local has_state = redis.call('EXISTS', state, leases) > 0
local lapsed = has_state and redis.call('ZRANGE', leases, digits(now_ms()), '-inf', 'BYSCORE', 'REV', 'LIMIT', '0', '16')
for i = 1, lapsed and #lapsed or 0 do
  local old = lapsed[i]
  local element, old_side = redis.call('HGET', state, old), string.sub(old, 1, 1)
  if element then
    redis.call(old_side .. 'PUSH', list, element)
    shift_by(old_side == 'L' and 1 or 0)
  end
end

local length = redis.call('LLEN', list)
local element = length > 0 and redis.call(side .. 'POP', list)
if element then
  redis.call('HSET', state, token, element)
  redis.call('ZADD', leases, digits(now_ms() + args[2]), token)
  if has_state or length > 1 then removed_one(length, side == 'L') end
end
if lapsed and #lapsed > 0 then
  redis.call('HDEL', state, unpack(lapsed))
  redis.call('ZREM', leases, unpack(lapsed))
end
return element
