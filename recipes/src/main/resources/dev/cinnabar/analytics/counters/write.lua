-- What every write of a counter shares.
-- keys: the subject's hash. args: the field, the amount, the time to live in ms or '', and
-- 'NX' if a time to live that is running must be kept, or ''.
local key, field, amount = keys[1], args[1], args[2]

local function written(count)
  if args[4] ~= '' then
    redis.call('PEXPIRE', key, args[3], args[4])
  elseif args[3] ~= '' then
    redis.call('PEXPIRE', key, args[3])
  end
  return count
end
