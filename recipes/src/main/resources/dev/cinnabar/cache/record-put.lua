-- Replaces a record, and ends any load of it.
-- args: the ticket that a loader must still hold or '', the record's ms or 0, then fields and values.
--include lease.lua
if args[1] ~= '' and ticket ~= args[1] then return 0 end

local kind = redis.call('TYPE', entry).ok
if kind ~= 'hash' and kind ~= 'none' then redis.call('DEL', entry) end

-- Old fields go last: a hash that was emptied could not be written while its slot migrates.
local old, written = redis.call('HKEYS', entry), {}
redis.call('HSET', entry, unpack(args, 3))
for i = 3, #args, 2 do written[args[i]] = true end
for _, field in ipairs(old) do
  if not written[field] then redis.call('HDEL', entry, field) end
end

if args[2] == '0' then redis.call('PERSIST', entry) else redis.call('PEXPIRE', entry, args[2]) end
end_lease()
return 1
