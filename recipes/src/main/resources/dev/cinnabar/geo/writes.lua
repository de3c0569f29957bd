-- What the steps that change places share.
--include places.lua
--include /dev/cinnabar/step/expiring.lua
local size = redis.call('HLEN', positions)

local function drop_deadline(id)
  if dated > 0 then dated = dated - redis.call('ZREM', deadlines, id) end
end

-- Removes a place from all but the deadlines, and tells whether it was there.
local function erase(id)
  local position = size > 0 and redis.call('HGET', positions, id)
  if position then
    redis.call('ZREM', cells, position .. ' ' .. id)
    size = size - redis.call('HDEL', positions, id)
  end
  return position
end

-- The keys expire together with their last place, unless some place is there to stay.
local function settle_expiry()
  if size == 0 then return end
  if dated == size then
    local last = tonumber(redis.call('ZRANGE', deadlines, '-1', '-1', 'WITHSCORES')[2])
    -- A deadline in the past would free them here, however large they are.
    if last <= now_ms() then return redis.call('UNLINK', positions, cells, deadlines) end
    for _, key in ipairs(keys) do redis.call('PEXPIREAT', key, digits(last)) end
  elseif redis.call('PERSIST', positions) == 1 then
    redis.call('PERSIST', cells)
    if dated > 0 then redis.call('PERSIST', deadlines) end
  end
end
