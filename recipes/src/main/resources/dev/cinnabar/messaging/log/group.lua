-- What the steps of a consumer group share.
-- keys: the stream, and the group's due, dead, copies and notes. args: first the group's name.
--
-- `due` has each event that was read and is neither acknowledged nor dead, by the time when its
-- lease lapses or its retry comes. On its first attempt an event is pending in the stream's own
-- group, which keeps it from the retention. After a failure it is set aside: `copies` has its
-- payload and `notes` its state, so that it neither holds the retention up nor suffers from it.
-- A note is 'ATTEMPTS running', 'ATTEMPTS waiting' or 'ATTEMPTS dead CAUSE'.
--include stream.lua
local due, dead, copies, notes = keys[2], keys[3], keys[4], keys[5]
local group = args[1]

-- An event's member is its id, padded so that events which are due together sort by version.
local function member_of(id) return string.rep('0', 17 - string.find(id, '-', 1, true)) .. id end
local function id_of(member) return (string.match(member, '^0*(.*)')) end

local function note_of(member) return redis.call('HGET', notes, member) or '1 running' end

-- Whether an attempt is the one that is running, and has not been taken over.
local function is_running(member, attempt)
  return redis.call('ZSCORE', due, member) and note_of(member) == attempt .. ' running'
end

-- Returns the payload, or false if the retention has dropped it.
local function set_aside(member)
  local payload = redis.call('HGET', copies, member)
  if payload then return payload end
  local id = id_of(member)
  local entry = redis.call('XRANGE', stream, id, id)[1]
  redis.call('XACK', stream, group, id)
  if not entry then return false end
  redis.call('HSET', copies, member, entry[2][2])
  return entry[2][2]
end

-- The caller removes the member from `due`, which may empty that key.
local function bury(member, attempts, cause)
  redis.call('HSET', notes, member, attempts .. ' dead ' .. cause)
  redis.call('ZADD', dead, digits((parse_id(member))), member)
end

local function forget(...)
  redis.call('HDEL', copies, ...)
  redis.call('HDEL', notes, ...)
  return redis.call('ZREM', dead, ...)
end

-- `start` is '0' for the beginning, or '$' for now.
local function create_group(start)
  local created = redis.pcall('XGROUP', 'CREATE', stream, group, start, 'MKSTREAM')
  if created.err and not string.find(created.err, '^BUSYGROUP') then error(created) end
end
