-- args: the positions' lifetime in ms, or 0 if they stay; then each place's id, position and score.
-- Returns how many had no position.
--include places.lua
local deadline = args[1] ~= '0' and digits(now_ms() + args[1])
local added = 0
for i = 2, #args, 3 do
  local id, position = args[i], args[i + 1]
  local old = redis.call('HGET', positions, id)
  if not old or is_stale(id) then added = added + 1 end
  if position ~= old then
    redis.call('HSET', positions, id, position)
    redis.call('ZADD', cells, args[i + 2], position .. ' ' .. id)
    if old then redis.call('ZREM', cells, old .. ' ' .. id) end
  end
end

-- Where all places are there to stay, no key has a deadline.
if dated == 0 and not deadline then return added end
--include writes.lua
for i = 2, #args, 3 do
  if deadline then dated = dated + redis.call('ZADD', deadlines, deadline, args[i]) else drop_deadline(args[i]) end
end

-- More go than came, so stale places cannot pile up.
if dated > 0 then
  for _, id in ipairs(sweep(deadlines, added + 2)) do
    erase(id)
    dated = dated - 1
  end
end
settle_expiry()
return added
