--include board.lua

-- Takes a member off the board. The last one takes the latest stamp with it.
local function drop(id, entry)
  if redis.call('HLEN', entries) <= 2 then return redis.call('UNLINK', unpack(keys)) end
  redis.call('HDEL', entries, id)
  redis.call('ZREM', ranks, string.sub(entry, 1, STAMPED) .. id)
  if oldest then redis.call('ZREM', oldest, id) end
end
