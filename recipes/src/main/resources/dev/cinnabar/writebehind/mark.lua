-- The changes that wait for the database. `line` is a sorted set of subjects in the order of their
-- first unwritten change, and `states` is a hash of the latest state of each.

-- The place of a subject that has not changed since a flusher took it. If that flusher dies, the
-- subject is first in line for the next.
local TAKEN = 0

local function last_place(line)
  return tonumber(redis.call('ZRANGE', line, -1, -1, 'WITHSCORES')[2] or TAKEN)
end

-- A subject that waits already keeps its place, or one that changes often would never be written.
local function line_up(line, member)
  if tonumber(redis.call('ZSCORE', line, member) or TAKEN) == TAKEN then
    redis.call('ZADD', line, digits(last_place(line) + 1), member)
  end
end

-- Records that a subject has changed. `key` is its own key or a child of that, and is not touched.
-- `state` is all that the writer will get: a list of strings and lists, or {} after a removal.
local function mark(line, states, key, state)
  local member = string.sub(key, string.find(key, '}', 1, true) + 2)
  redis.call('HSET', states, member, cmsgpack.pack(state))
  line_up(line, member)
end
