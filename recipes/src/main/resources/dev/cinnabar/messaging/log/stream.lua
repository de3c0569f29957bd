-- What the steps that read a log share.
--include newest.lua

-- Entries are read a few at a time, and no more once a reply is this large.
local CHUNK, MOST_BYTES = 8, 524288

-- The version and time of the first event that is kept from a version on, or nil.
local function first_from(version)
  local first = redis.call('XRANGE', stream, digits(version), '+', 'COUNT', 1)[1]
  if first then return parse_id(first[1]) end
end

-- For each group: its name, its number of pending entries, and the last version that it has read.
local function groups()
  local all = {}
  if redis.call('EXISTS', stream) == 0 then return all end
  for i, info in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
    all[i] = {name = info[2], pending = info[6], read = (parse_id(info[8]))}
  end
  return all
end
