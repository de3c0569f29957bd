-- Adds to a field of a record that exists, and ends any load of it.
-- args: the field, the amount, the least and the greatest value of the field's type.
-- Returns the sum as text, nil if there is no record, or an empty list if the sum does not fit.
--include lease.lua
if redis.call('EXISTS', entry) == 0 then
  end_lease()
  return false
end

-- Exact for every type but long, whose limits HINCRBY checks.
local sum = (tonumber(redis.call('HGET', entry, args[1]) or 0) or 0) + args[2]
if sum < tonumber(args[3]) or sum > tonumber(args[4]) then return {} end
local added = redis.pcall('HINCRBY', entry, args[1], args[2])
if type(added) == 'table' then return added.err:find('overflow') and {} or added end
end_lease()
return redis.call('HGET', entry, args[1])
