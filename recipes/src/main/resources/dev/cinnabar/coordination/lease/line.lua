-- The holders are a sorted set, scored by the end of each lease in ms. The line is a sorted set of
-- places, 'END HOLDER', scored by ticket. A waiter keeps its place by asking again, so those of any
-- number of dead processes lapse together. One that comes back late still has its ticket.
--
-- Removal is left to the end of a step, as a key that it empties must not be touched again.
local PLACE_MS = 3000

local function other_holders(holders, holder)
  local count = redis.call('ZCOUNT', holders, '(' .. digits(now_ms()), '+inf')
  local own_end = tonumber(redis.call('ZSCORE', holders, holder) or 0)
  return own_end > now_ms() and count - 1 or count
end

-- Returns up to `count` live waiters from the front, stopping at `ticket` if that is positive, and
-- the set of places to remove: the lapsed ones that were passed, and that of the ticket.
local function front(line, count, ticket)
  local live, stale, from, limit = {}, {}, 0, math.huge
  if ticket > 0 then
    local own = redis.call('ZRANGE', line, digits(ticket), digits(ticket), 'BYSCORE')[1]
    if own then stale[own] = true end
    limit = redis.call('ZCOUNT', line, '-inf', '(' .. digits(ticket))
  end
  while #live < count and from < limit do
    local page = redis.call('ZRANGE', line, from, math.min(from + count - #live, limit) - 1)
    if #page == 0 then break end
    for _, place in ipairs(page) do
      local ends, waiter = place:match('^(%d+) (.*)$')
      if tonumber(ends) > now_ms() then live[#live + 1] = waiter else stale[place] = true end
    end
    from = from + #page
  end
  return live, stale
end

local function keep_place(line, ticket, holder, stale)
  local place = digits(now_ms() + PLACE_MS) .. ' ' .. holder
  redis.call('ZADD', line, digits(ticket), place)
  redis.call('PEXPIRE', line, PLACE_MS)
  stale[place] = nil
end

local function remove(line, places)
  for place in pairs(places) do redis.call('ZREM', line, place) end
end
