-- Grants a permit if one is free and nobody who came earlier waits for it.
-- keys: the holders, the line, the shard's last token.
-- args: the holder, its lease in ms, the permits, how many tokens it wants, and its ticket:
--       0 if it has none yet, or -1 if it will not wait.
-- Returns the first of its tokens. If it is refused: its ticket, negated, or 0 if it will not wait.
-- Microseconds stay below 2^53 until the year 2255, so tokens are exact as numbers.
local holders, line, last_token = keys[1], keys[2], keys[3]
local holder, lease = args[1], args[2]

-- The clock is nearly always ahead of the last token, so one command usually does.
local function draw(count)
  local first = now_us()
  local last = tonumber(redis.call('SET', last_token, first + count - 1, 'GET') or 0)
  if last >= first then
    first = last + 1
    redis.call('SET', last_token, last + count)
  end
  return first
end

local function grant(expiry_rule)
  local token = draw(tonumber(args[4]))
  redis.call('ZADD', holders, now_ms() + lease, holder)
  redis.call('PEXPIRE', holders, lease, expiry_rule)
  return token
end

if redis.call('EXISTS', holders, line) == 0 then return grant('NX') end

--include line.lua
local has_holders = redis.call('EXISTS', holders) == 1
local ticket = tonumber(args[5])
local free = args[3] - other_holders(holders, holder)
local ahead, stale = front(line, free, ticket)

if #ahead < free then
  local token = grant(has_holders and 'GT' or 'NX')
  redis.call('ZREMRANGEBYSCORE', holders, '-inf', now_ms())
  remove(line, stale)
  return token
end

if ticket >= 0 then
  if ticket == 0 then ticket = draw(1) end
  keep_place(line, ticket, holder, stale)
end
remove(line, stale)
return ticket > 0 and -ticket or 0
