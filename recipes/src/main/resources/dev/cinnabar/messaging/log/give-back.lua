-- Ends an attempt that did not handle its event, and tells whether it was still the running one.
-- Further args: the member, the attempt, then 'retry' and a delay in ms, 'dead' and a cause, or
-- 'release' if the attempt is not to count.
--include group.lua
local member, attempt, fate = args[2], args[3], args[4]
if not is_running(member, attempt) then return false end

set_aside(member)
if fate == 'dead' then
  bury(member, attempt, args[5])
  redis.call('ZREM', due, member)
else
  local retry = fate == 'retry'
  redis.call('HSET', notes, member, digits(retry and attempt or attempt - 1) .. ' waiting')
  redis.call('ZADD', due, retry and digits(now_ms() + args[5]) or 0, member)
  redis.call('PUBLISH', stream, '')
end
return true
