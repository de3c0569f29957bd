-- What the steps of a stock share.
-- keys: the ledger, the deadlines of open reservations and, if it concerns one, a reservation.
--
-- The ledger is a hash of 'available:PRODUCT', 'reserved:PRODUCT', 'sold:PRODUCT',
-- 'taken:BUYER:PRODUCT' and 'open:RESERVATION'. The last is 'BUYER: LINES', or ' LINES' if it counts
-- against no cap.
--include ../lines.lua
--include /dev/cinnabar/step/expiring.lua
local ledger, deadlines, reservation = keys[1], keys[2], keys[3]

local function units(field) return tonumber(redis.call('HGET', ledger, field)) or 0 end

local function level(product)
  return redis.call('HMGET', ledger, 'available:' .. product, 'reserved:' .. product, 'sold:' .. product)
end

local function move(product, quantity, from, to)
  redis.call('HINCRBY', ledger, from .. product, '-' .. quantity)
  redis.call('HINCRBY', ledger, to .. product, quantity)
end

-- Ends a reservation if it is in the ledger, and returns its number of lines.
local function finish(id, sold)
  local held = redis.call('HGET', ledger, 'open:' .. id)
  if not held then return 0 end
  local buyer, lines = string.match(held, '^([^ ]*) (.*)$')
  local count = 0
  for product, quantity in each_line(lines) do
    move(product, quantity, 'reserved:', sold and 'sold:' or 'available:')
    local taken = 'taken:' .. buyer .. product
    if not sold and buyer ~= '' and redis.call('HINCRBY', ledger, taken, '-' .. quantity) <= 0 then
      redis.call('HDEL', ledger, taken)
    end
    count = count + 1
  end
  redis.call('HDEL', ledger, 'open:' .. id)
  redis.call('ZREM', deadlines, id)
  return count
end

-- Gives back the units of reservations that have timed out, about so many lines of them at most.
-- Returns whether that was all. If not, a step whose answer could change returns nil, to be repeated.
local function catch_up(lines)
  while lines > 0 do
    local id = sweep(deadlines, 1)[1]
    if not id then return true end
    lines = lines - math.max(finish(id, false), 1)
  end
  return false
end

-- Enough to make headway, and few enough to hold nobody up.
local MANY = 100

local function state_of(id)
  local state = redis.call('HGET', reservation, 'state') or 'UNKNOWN'
  return state == 'OPEN' and not live_until(deadlines, id) and 'TIMED_OUT' or state
end
