-- Moves a guest's lines to the merge's parcel, unless that exists. Returns what is in the parcel.
-- Further args: the least time in ms for which a parcel is kept.
--include cart.lua
local parcel = redis.call('GET', keys[2])
if parcel then return parcel end
redis.call('SET', keys[2], lines, 'PX', digits(math.max(ttl, args[5])))
save('', stored[2])
return lines
