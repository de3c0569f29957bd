-- One direction of links: sorted sets whose scores are the stamps of their shard's clock.

-- A shard's clock is the field `clock` of its marks. It gives microseconds, and never one twice.
-- A step starts it from that field, and stores `stamp` there at its end.
local stamp
local function start_clock(stored, floor) stamp = math.max(stored or 0, floor, now_us() - 1) end
local function tick()
  stamp = stamp + 1
  return stamp
end

-- Applies changes as if in order, and counts those that had an effect. `change(i)` gives a key, '+'
-- or '-', and a member. Removals go last, in one command for each key, since they may empty it.
local function apply(first, last, change)
  local changed, leaving = 0
  for i = first, last do
    local key, sign, member = change(i)
    if sign == '+' then
      changed = changed + redis.call('ZADD', key, 'NX', tick(), member)
      if leaving and leaving[key] then leaving[key][member] = nil end
    elseif i == last and not leaving then
      changed = changed + redis.call('ZREM', key, member)
    else
      leaving = leaving or {}
      leaving[key] = leaving[key] or {}
      leaving[key][member] = true
    end
  end
  if not leaving then return changed end
  for key, set in pairs(leaving) do
    local members = {}
    for member in pairs(set) do members[#members + 1] = member end
    if #members > 0 then changed = changed + redis.call('ZREM', key, unpack(members)) end
  end
  return changed
end
