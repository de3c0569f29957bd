-- Empties a parcel, and gives the guest back what did not fit, once. The empty parcel stays a while,
-- so that a client which comes late to this merge does not pack the guest's newer lines.
-- Further args: the lines to give back, and for how many ms the parcel stays.
--include cart.lua
local parcel = redis.call('SET', keys[2], '', 'PX', args[6], 'GET')
if parcel and parcel ~= '' and args[5] ~= '' then save(plus(args[5], math.huge, math.huge), stored[2]) end
