-- One direction of links: sorted sets whose scores are the stamps of their shard's clock.

-- A shard's clock is the field `clock` of its marks. It gives microseconds, and never one twice.
local stamp
local function start_clock(marks, floor)
  stamp = math.max(tonumber(redis.call('HGET', marks, 'clock') or 0), tonumber(floor), now_us() - 1)
end
local function tick()
  stamp = stamp + 1
  return string.format('%016d', stamp)
end
local function stop_clock(marks) redis.call('HSET', marks, 'clock', digits(stamp)) end

-- Applies changes {key, '+' or '-', member} as if in order, and counts those that had an effect.
-- Removals go last, in one command for each key, since they may empty it.
local function apply(changes)
  local changed, leaving = 0, {}
  for _, change in ipairs(changes) do
    local key, member = change[1], change[3]
    if change[2] == '+' then
      changed = changed + redis.call('ZADD', key, 'NX', tick(), member)
      if leaving[key] then leaving[key][member] = nil end
    else
      leaving[key] = leaving[key] or {}
      leaving[key][member] = true
    end
  end
  for key, set in pairs(leaving) do
    local members = {}
    for member in pairs(set) do members[#members + 1] = member end
    if #members > 0 then changed = changed + redis.call('ZREM', key, unpack(members)) end
  end
  return changed
end
