-- ARGV: the memory above which a value is large (0 if none is), the bytes that end the reply, then
-- keys of this server. They are not in KEYS, as on Cluster they lie in many slots.
-- Returns, for as many keys as fit, the deadline as PEXPIRETIME gives it (at most 2^53, past which
-- Lua rounds) and the payload, which is empty if the value is large or gone.
local call = redis.call
local large, room = tonumber(ARGV[1]), tonumber(ARGV[2])
local reply, count = {}, 0
for i = 3, #ARGV do
  local key = ARGV[i]
  local size = large > 0 and call('MEMORY', 'USAGE', key) or 0
  -- The estimate rests on five elements, so a size that is not plainly small is counted in full.
  if size > 4096 and size <= large then
    size = call('MEMORY', 'USAGE', key, 'SAMPLES', '0') or 0
  end
  local payload = size <= large and call('DUMP', key) or ''
  local deadline = call('PEXPIRETIME', key)
  reply[count + 1] = deadline < 2 ^ 53 and deadline or 2 ^ 53
  reply[count + 2] = payload
  count = count + 2
  room = room - (size <= large and size or 0) - #payload
  if room <= 0 then break end
end
return reply
