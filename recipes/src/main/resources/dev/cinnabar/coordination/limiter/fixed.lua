-- The permits used in a window, and its start: the first admission after the last window ended.
--include request.lua
local used, start = 0, now
if state then
  used, start = struct.unpack('<dd', state)
  if start + period <= now then used, start = 0, now end
end

if used + cost > limit then return {limit - used, start + period - now} end
if cost > 0 then redis.call('SET', keys[1], struct.pack('<dd', used + cost, start), 'PX', args[2]) end
return limit - used - cost
