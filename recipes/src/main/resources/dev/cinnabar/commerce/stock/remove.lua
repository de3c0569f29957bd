-- Takes units off those available. args: the product, the units. Returns whether there were enough.
--include ledger.lua
local available, wanted = 'available:' .. args[1], tonumber(args[2])
if units(available) < wanted and not catch_up(MANY) then return false end
if units(available) < wanted then return 0 end
redis.call('HINCRBY', ledger, available, '-' .. args[2])
return 1
