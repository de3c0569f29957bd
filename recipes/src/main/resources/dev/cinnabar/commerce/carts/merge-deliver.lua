-- Adds a parcel to the cart that waits for it, once. Further args: the parcel's lines.
-- Returns those that did not fit, or none if the merge is over.
--include cart.lua
if not merge_is_ours then return '' end
if stored[3] then return stored[3] end
local new_lines, rest = plus(args[5], most_lines, most_units)
redis.call('HSET', cart, 'rest', rest)
save(new_lines, true)
return rest
