-- Places in a sorted set. Scores are text throughout, as Lua would print them rounded.

-- Lua's < follows the server's locale, but a sorted set orders bytes.
local function precedes(a, b)
  for i = 1, math.min(#a, #b) do
    local x, y = string.byte(a, i), string.byte(b, i)
    if x ~= y then return x < y end
  end
  return #a < #b
end

-- How many members come before one with this score and name, and whether it is there itself.
local function count_before(key, score, member)
  if tonumber(redis.call('ZSCORE', key, member)) == tonumber(score) then
    return redis.call('ZRANK', key, member), true
  end
  local low = redis.call('ZCOUNT', key, '-inf', '(' .. score)
  local high = low + redis.call('ZCOUNT', key, score, score)
  while low < high do
    local middle = math.floor((low + high) / 2)
    if precedes(redis.call('ZRANGE', key, middle, middle)[1], member) then
      low = middle + 1
    else
      high = middle
    end
  end
  return low, false
end

-- Up to `count` members with scores from `least` to `most`, that follow `member` if it is given.
-- Returns members and scores in turn, and the first one's rank from 0 in the order of reading.
local function sorted_page(key, reversed, least, most, count, score, member)
  local from = redis.call('ZCOUNT', key, '-inf', '(' .. least)
  local till = redis.call('ZCOUNT', key, '-inf', most)
  if member then
    local before, present = count_before(key, score, member)
    if reversed then
      till = math.min(till, before)
    else
      from = math.max(from, present and before + 1 or before)
    end
  end
  count = math.min(count, till - from)
  if count <= 0 then return {}, 0 end
  if not reversed then return redis.call('ZRANGE', key, from, from + count - 1, 'WITHSCORES'), from end
  from = redis.call('ZCARD', key) - till
  return redis.call('ZRANGE', key, from, from + count - 1, 'REV', 'WITHSCORES'), from
end
