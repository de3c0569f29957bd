--include read.lua

-- A member's rank from 0 and its entry, or nothing.
local function rank_of(id)
  local entry = redis.call('HGET', entries, id)
  if not entry then return false end
  return redis.call(high_wins and 'ZREVRANK' or 'ZRANK', ranks, string.sub(entry, 1, STAMPED) .. id), entry
end
