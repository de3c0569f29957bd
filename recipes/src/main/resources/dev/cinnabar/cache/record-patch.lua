-- Changes fields of a record that exists, and ends any load of it.
-- args: how many fields become null, their names, then the other fields and their values.
-- Returns whether the record exists.
--include lease.lua
local exists = redis.call('EXISTS', entry)
if exists == 1 then
  local last_null = 1 + args[1]
  redis.call('HSET', entry, unpack(args, last_null + 1))
  if last_null > 1 then redis.call('HDEL', entry, unpack(args, 2, last_null)) end
end
end_lease()
return exists
