-- Adds elements one by one, drops what exceeds the cap at the other end, and returns the length.
-- args: 'L' for the head or 'R' for the tail, the cap or '', then the elements.
--include deque.lua
local at_head, cap, added = args[1] == 'L', tonumber(args[2]), #args - 2
local length = redis.call(args[1] .. 'PUSH', list, unpack(args, 3))
if length == added then redis.call('PUBLISH', list, '') end

local excess = cap and math.max(length - cap, 0) or 0
if excess > 0 then
  redis.call('LTRIM', list, at_head and 0 or digits(excess), at_head and digits(cap - 1) or -1)
end
shift_by(at_head and added or -excess)
return length - excess
