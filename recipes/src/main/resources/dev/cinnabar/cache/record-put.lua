-- Replaces a record, and ends any load of it.
-- args: the ticket that a loader must still hold or '', the record's ms or 0, then fields and values.
--include lease.lua
if args[1] ~= '' and ticket ~= args[1] then return 0 end

local outcome = redis.pcall('HSET', entry, unpack(args, 3))
if type(outcome) == 'table' then
  if not outcome.err:find('^WRONGTYPE') then return outcome end
  redis.call('DEL', entry)
  redis.call('HSET', entry, unpack(args, 3))
end

-- Old fields go last: a hash that was emptied could not be written while its slot migrates.
if redis.call('HLEN', entry) > #args / 2 - 1 then
  local written = {}
  for i = 3, #args, 2 do written[args[i]] = true end
  for _, field in ipairs(redis.call('HKEYS', entry)) do
    if not written[field] then redis.call('HDEL', entry, field) end
  end
end

if args[2] == '0' then redis.call('PERSIST', entry) else redis.call('PEXPIRE', entry, args[2]) end
end_lease()
return 1
