-- ARGV: 1 to overwrite, then for each key of this server its name, deadline and payload.
-- Returns how many keys were there already. After a refusal it stops, and adds the index of that
-- key, counted from 0, and the error.
local try = redis.pcall
local replace = ARGV[1] == '1'
local kept = 0
for i = 2, #ARGV, 3 do
  local reply
  if replace then
    reply = try('RESTORE', ARGV[i], ARGV[i + 1], ARGV[i + 2], 'ABSTTL', 'REPLACE')
  else
    reply = try('RESTORE', ARGV[i], ARGV[i + 1], ARGV[i + 2], 'ABSTTL')
  end
  if reply.err then
    if reply.err:sub(1, 7) ~= 'BUSYKEY' then return { kept, (i - 2) / 3, reply.err } end
    kept = kept + 1
  end
end
return { kept }
