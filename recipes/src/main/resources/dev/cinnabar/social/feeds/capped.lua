-- Timelines and inboxes are sorted sets of posts, scored by their time in microseconds. An inbox
-- also has one member with a negative score, which is no post.

-- Drops the oldest posts beyond the cap. After the cap was lowered, that takes several writes.
local function trim(key, cap, added)
  local count = redis.call('ZCOUNT', key, 0, '+inf')
  local excess = math.min(count - cap, added + 8)
  if excess > 0 then redis.call('ZREMRANGEBYRANK', key, -count, -count + excess - 1) end
end
