-- What the steps of a flusher share. One flusher at a time has a shard's turn.
-- keys: the line, the states, the turn, and the subjects in doubt.
-- The turn is a hash of its `version`, its `deadline`, and the `members` that were taken.
-- A subject is in doubt when a flusher lost its turn while writing it. That write may yet overwrite
-- a newer one, so the newest state is kept for writing again.
local line, states, turn, doubts = keys[1], keys[2], keys[3], keys[4]
local DAY_MS = 86400000

local function holds_turn(version)
  local held = redis.call('HMGET', turn, 'version', 'deadline')
  return held[1] == version and held[2] ~= false
end

local function extend_turn(lease_ms)
  redis.call('HSET', turn, 'deadline', digits(now_ms() + lease_ms))
  redis.call('PEXPIRE', turn, digits(lease_ms + DAY_MS))
end
