-- Reserves all the lines or none.
-- args: the reservation's id, the buyer, the lines, the cap or 0, then timeout and retention in ms.
-- Returns the outcome, and the product that stood in the way if one did.
--include ledger.lua
local id, buyer, lines, cap = args[1], args[2] .. ':', args[3], tonumber(args[4])
local terms = buyer .. ' ' .. lines

local state = state_of(id)
if state ~= 'UNKNOWN' then
  local repeated = (state == 'OPEN' or state == 'CONFIRMED') and redis.call('HGET', reservation, 'terms') == terms
  return {repeated and 'RESERVED' or 'ID_USED'}
end
-- In an idle stock, an id can be forgotten before its units are given back.
finish(id, false)

local function obstacle()
  for product, quantity in each_line(lines) do
    if cap > 0 and units('taken:' .. buyer .. product) + quantity > cap then return {'OVER_CAP', product} end
    if units('available:' .. product) < tonumber(quantity) then return {'SOLD_OUT', product} end
  end
end

-- Each call clears away a little, so that what has timed out does not pile up.
if not catch_up(4) and obstacle() and not catch_up(MANY) then return false end
local refusal = obstacle()
if refusal then return refusal end

for product, quantity in each_line(lines) do
  move(product, quantity, 'available:', 'reserved:')
  if cap > 0 then redis.call('HINCRBY', ledger, 'taken:' .. buyer .. product, quantity) end
end
redis.call('HSET', ledger, 'open:' .. id, cap > 0 and terms or ' ' .. lines)
-- The member ':' is no id and is never due. With it, no step empties the key and then touches it.
redis.call('ZADD', deadlines, digits(now_ms() + args[5]), id, 'inf', ':')
redis.call('HSET', reservation, 'state', 'OPEN', 'terms', terms)
redis.call('PEXPIRE', reservation, digits(args[5] + args[6]))
return {'RESERVED'}
