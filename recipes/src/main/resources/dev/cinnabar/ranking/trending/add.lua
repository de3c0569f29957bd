-- Own args: an id, a weight and the capacity. Returns the item's score.
--include decay.lua
local id, capacity = args[2], tonumber(args[4])
local LOG_2, MOST_DROPPED, HALF_LIVES_KEPT = math.log(2), 1000, 100

local level = half_lives + math.log(args[3]) / LOG_2
local old = tonumber(redis.call('ZSCORE', items, id))
if old then level = math.max(level, old) + math.log(1 + 2 ^ -math.abs(level - old)) / LOG_2 end
redis.call('ZADD', items, string.format('%.17g', level), id)
redis.call('PEXPIRE', items, digits(HALF_LIVES_KEPT * half_life))

-- A tenth goes at once, or each newcomer would be dropped before its second event.
local excess = old and 0 or redis.call('ZCARD', items) - capacity
if excess > 0 then
  redis.call('ZREMRANGEBYRANK', items, 0, math.min(excess + math.floor(capacity / 10), MOST_DROPPED) - 1)
end
return score_now(level)
