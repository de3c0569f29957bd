-- A log is a stream whose ids are VERSION-MILLIS. Versions count from 1 and have no gaps, so a
-- position, a length and a lag are all found by arithmetic.
local stream = keys[1]

local function parse_id(id)
  local version, millis = string.match(id, '^(%d+)-(%d+)$')
  return tonumber(version), tonumber(millis)
end

-- The version and time of the newest event, even if it has been trimmed.
local function newest()
  local last = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', '1')[1]
  if last then return parse_id(last[1]) end
  if redis.call('EXISTS', stream) == 0 then return 0, 0 end
  local info = redis.call('XINFO', 'STREAM', stream)
  for i = 1, #info, 2 do
    if info[i] == 'last-generated-id' then return parse_id(info[i + 1]) end
  end
end
