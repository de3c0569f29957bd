-- Extends the leases of running attempts. Further args: the lease in ms, then members and attempts
-- in turn. Returns the attempts that have been taken over, by their places counted from 0.
--include group.lua
local deadline, lost = digits(now_ms() + args[2]), {}
for i = 3, #args, 2 do
  if is_running(args[i], args[i + 1]) then
    redis.call('ZADD', due, deadline, args[i])
  else
    lost[#lost + 1] = (i - 3) / 2
  end
end
return lost
