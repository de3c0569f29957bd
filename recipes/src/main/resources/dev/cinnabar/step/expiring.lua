-- Members that expire: a sorted set whose scores are deadlines, in ms of the server's time. Reads
-- go by the deadline, so they are right whether or not anything has been swept.

-- Sets a member's deadline. The key lives until the latest that it was given.
local function keep_until(key, member, deadline)
  deadline = digits(deadline)
  redis.call('ZADD', key, deadline, member)
  if redis.call('PEXPIREAT', key, deadline, 'GT') == 0 then redis.call('PEXPIREAT', key, deadline, 'NX') end
end

-- A member's deadline, or nil if it has none that lies ahead.
local function live_until(key, member)
  local deadline = tonumber(redis.call('ZSCORE', key, member))
  if deadline and deadline > now_ms() then return deadline end
end

local function count_live(key)
  return redis.call('ZCOUNT', key, '(' .. digits(now_ms()), '+inf')
end

-- Removes up to `limit` members whose deadline has come, and returns them. That may empty the key,
-- so sweep last.
local function sweep(key, limit)
  local due = redis.call('ZRANGE', key, '-inf', digits(now_ms()), 'BYSCORE', 'LIMIT', 0, limit)
  if #due > 0 then redis.call('ZREMRANGEBYRANK', key, 0, #due - 1) end
  return due
end
