-- Reads a few blocks of some sets, skipping those in which no item can match.
-- keys: the sets of each clause in turn, then any others. A match is in some set of every clause.
-- args: the index to start from, how many blocks to read, then the number of sets in each clause.
-- Returns nil if nothing can match; else the first index read, the next one worth reading or nil,
-- and each set's blocks.
local function seek(index)
  local k = 0
  for clause = 3, #args do
    local nearest
    for _ = 1, tonumber(args[clause]) do
      k = k + 1
      local block = redis.call('ZRANGE', keys[k], index, '+inf', 'BYSCORE', 'LIMIT', 0, 1)[1]
      if block then nearest = math.min(nearest or math.huge, (struct.unpack('>I4', block))) end
    end
    if not nearest then return false end
    index = nearest
  end
  return index
end

local first = seek(args[1])
if not first then return nil end
local window = {first, seek(first + args[2])}
for k, key in ipairs(keys) do
  window[k + 2] = redis.call('ZRANGE', key, first, first + args[2] - 1, 'BYSCORE')
end
return window
