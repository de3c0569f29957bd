-- Changes a product's units on hand, which are those available and those reserved.
-- args: the product, the units, 'add', 'set' or 'new', and the most that may be on hand.
-- Returns whether it did.
--include ledger.lua
local product, wanted, how = args[1], tonumber(args[2]), args[3]
local available, reserved = 'available:' .. product, units('reserved:' .. product)

if how == 'new' and redis.call('HEXISTS', ledger, available) == 1 then return 0 end
if how == 'add' then wanted = wanted + units(available) + reserved end
if wanted > tonumber(args[4]) then
  return redis.error_reply('OVERFLOW The units of ' .. product .. ' would be ' .. digits(wanted) .. ', but the limit is ' .. args[4])
end
redis.call('HSET', ledger, available, digits(wanted - reserved))
return 1
