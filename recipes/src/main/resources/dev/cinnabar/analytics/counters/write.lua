-- What every write of a counter shares.
-- keys: the subject's hash, then the keys of write-behind if changes are tracked.
-- args: the field, the amount, the time to live in ms or '', and
-- 'NX' if a time to live that is running must be kept, or ''.
local key, field, amount = keys[1], args[1], args[2]

local function written(count)
  if keys[2] then
    --include /dev/cinnabar/writebehind/mark.lua
    mark(keys[2], keys[3], key, redis.call('HGETALL', key))
  end
  if args[4] ~= '' then
    redis.call('PEXPIRE', key, args[3], args[4])
  elseif args[3] ~= '' then
    redis.call('PEXPIRE', key, args[3])
  end
  return count
end
