--include read.lua

-- The members with ranks from `first` to `last`, counted from 0: that rank, then names and scores.
local function slice(first, last)
  return {first, redis.call(high_wins and 'ZREVRANGE' or 'ZRANGE', ranks, digits(first), digits(last), 'WITHSCORES')}
end
