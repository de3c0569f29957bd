-- Runs the plain command whose name is in `command`, for a backend that sends writes as scripts.
local reply
if #command == 1 and #keys == 1 then
  reply = redis.call(command[1], keys[1], unpack(args))
else
  for i = 1, #keys do command[#command + 1] = keys[i] end
  for i = 1, #args do command[#command + 1] = args[i] end
  reply = redis.call(unpack(command))
end

-- Lua has rounded a counter this large, so it is read back as text.
if type(reply) == 'number' and (reply >= 2 ^ 53 or reply <= -2 ^ 53) then
  if command[1] == 'HINCRBY' then return redis.call('HGET', keys[1], args[1]) end
  if command[1]:find('^INCR') or command[1]:find('^DECR') then return redis.call('GET', keys[1]) end
end
return reply
