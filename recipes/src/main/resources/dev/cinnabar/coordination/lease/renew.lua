-- Extends the leases that have not lapsed.
-- keys: the holders of each subject. args: for each key, a holder and its lease in ms.
-- Returns, for each key, 1 if it was extended and 0 if not.
local renewed = {}
for i = 1, #keys do
  local holders, holder, lease = keys[i], args[2 * i - 1], args[2 * i]
  -- A key that was overwritten with another type must not fail the others.
  local ends = tonumber(redis.pcall('ZSCORE', holders, holder) or 0) or 0
  renewed[i] = ends > now_ms() and 1 or 0
  if renewed[i] == 1 then
    -- In this order, a store that is full still renews: it lets a script that has written go on.
    redis.call('PEXPIRE', holders, lease, 'GT')
    redis.call('ZADD', holders, digits(now_ms() + lease), holder)
  end
end
return renewed
