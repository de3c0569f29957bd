-- Takes back a holder's permit or its place in the line, and wakes those whose turn it now is.
-- keys: the holders, the line.
-- args: the holder, the permits, its ticket or 0, what the name of each client's channel starts with.
-- Returns 1 if it was among the holders, and 0 if not.
local holders, line, holder = keys[1], keys[2], args[1]

if redis.call('EXISTS', line) == 1 then
  --include line.lua
  local ticket = tonumber(args[3])
  local own = ticket > 0 and redis.call('ZRANGE', line, args[3], args[3], 'BYSCORE')[1]
  local free = args[2] - other_holders(holders, holder)
  local waiters, stale = front(line, own and free + 1 or free, 0)
  for _, waiter in ipairs(waiters) do
    if waiter ~= holder and free > 0 then
      -- An ACL may forbid the channel. The waiter polls as well.
      redis.pcall('PUBLISH', args[4] .. waiter:match('^[^-]*'), waiter)
      free = free - 1
    end
  end
  if own then stale[own] = true end
  remove(line, stale)
end
return redis.call('ZREM', holders, holder)
