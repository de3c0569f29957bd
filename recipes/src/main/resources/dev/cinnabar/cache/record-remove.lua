-- Removes a record, and ends any load of it.
-- Returns whether it existed.
--include lease.lua
local existed = redis.call('DEL', entry)
end_lease()
return existed
