-- The permits missing from a bucket whose size is the setting, when that was so, and the progress
-- towards the next permit. Each microsecond adds `limit` to the progress and a permit takes `period`
-- of it, so whole numbers suffice and no rounding builds up.
--include request.lua
local used, time, progress = 0, now, 0
if state then
  used, time, progress = struct.unpack('<ddd', state)
  -- The period may have been shortened since, or the server's clock set back.
  if progress >= period then progress = 0 end
  if now > time then progress = progress + (now - time) * limit end
  local refilled = math.floor(progress / period)
  used, progress = used - refilled, progress - refilled * period
  if used <= 0 then used, progress = 0, 0 end
end

local excess = used + cost - setting
if excess > 0 then
  -- After a limit was lowered, the state may expire before the new rate has made up for it.
  local wait = math.ceil((excess * period - progress) / limit)
  if used > setting then wait = math.min(wait, (redis.call('PTTL', keys[1]) + 1) * 1000) end
  return {setting - used, wait}
end
if cost > 0 then
  redis.call('SET', keys[1], struct.pack('<ddd', used + cost, now, progress), 'PX', args[2])
end
return setting - used - cost
