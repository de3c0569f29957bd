-- keys: inboxes. args: the cap, then each post's time and name.
--include capped.lua
for _, inbox in ipairs(keys) do
  local added = redis.call('ZADD', inbox, 'NX', unpack(args, 2))
  if 2 * added + 1 < #args and redis.call('ZADD', inbox, 'XX', 'CH', unpack(args, 2)) > 0 then
    -- A post that came back with another time may now lie behind some that were pushed out.
    redis.call('ZREM', inbox, 'caught-up')
  end
  if added > 0 then trim(inbox, args[1], added) end
end
