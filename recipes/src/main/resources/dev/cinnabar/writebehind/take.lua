-- Takes the shard's turn and the first subjects in line.
-- args: the lease in ms, the most subjects.
-- Returns the turn's version and a list of {member, state}, or nil if there is nothing to take.
--include mark.lua
--include turn.lua
local MOST_BYTES = 65536

local last = redis.call('HMGET', turn, 'version', 'deadline', 'members')
if last[2] and tonumber(last[2]) > now_ms() then return false end
local first = redis.call('ZRANGE', line, 0, args[2] - 1)
if #first == 0 then return false end

if last[2] then
  for _, member in ipairs(cmsgpack.unpack(last[3])) do redis.call('HSETNX', doubts, member, '') end
  redis.call('PEXPIRE', doubts, DAY_MS)
end

local changes, members, bytes = {}, {}, 0
for _, member in ipairs(first) do
  local state = redis.call('HGET', states, member)
  if state then
    redis.call('ZADD', line, TAKEN, member)
    members[#members + 1] = member
    changes[#members] = {member, cmsgpack.unpack(state)}
    bytes = bytes + #state
    if bytes > MOST_BYTES then break end
  else
    -- The server has evicted the state, which must not pass for a removal.
    redis.call('ZREM', line, member)
  end
end

local version = digits(math.max((last[1] or 0) + 1, now_us()))
redis.call('HSET', turn, 'version', version, 'members', cmsgpack.pack(members))
extend_turn(args[1])
return {version, changes}
