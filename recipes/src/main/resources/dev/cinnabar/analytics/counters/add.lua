-- Adds the amount to a counter, and returns the count.
-- Further args, if a bound lies in the amount's direction: the bound, the bound less the amount,
-- and 'stop' to go only as far as the bound, or 'refuse' to change nothing and return nil.
--include write.lua
local bound = args[5]

-- Whether one 64-bit integer lies beyond another in the amount's direction. Both are text.
local function beyond(a, b)
  local difference = a - b
  if difference == 0 and a ~= b then
    -- They round to one double, so they have one sign and are close: the last digits decide.
    difference = (string.sub(a, -6) - string.sub(b, -6) + 500000) % 1000000 - 500000
    if string.byte(a) == 45 then difference = -difference end
  end
  return difference * amount > 0
end

if bound then
  local count = redis.call('HGET', key, field) or '0'
  if beyond(count, args[6]) then
    if args[7] == 'refuse' then return false end
    if beyond(bound, count) then
      redis.call('HSET', key, field, bound)
      count = bound
    end
    return written(count)
  end
end

local count = redis.call('HINCRBY', key, field, amount)
if count >= 2 ^ 53 or count <= -2 ^ 53 then count = redis.call('HGET', key, field) end
return written(count)
