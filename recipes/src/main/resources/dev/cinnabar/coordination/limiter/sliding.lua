-- A log of admissions: the permits in use, then (time, permits) entries, the newest first.
--
-- Admissions within one slice of time (the setting) share an entry, which takes the time of the
-- latest. So a permit never comes back early, and at most one slice late, and the log has one entry
-- for each slice of a period, whatever the limit. A usual call reads only its two ends.
--include request.lua
local used, newest, permits, last = 0, 0, 0, 0
if state then
  used, newest, permits = struct.unpack('<ddd', state)
  last = #state
  while used > 0 do
    local time, lapsed = struct.unpack('<dd', state, last - 15)
    if time + period > now then break end
    used, last = used - lapsed, last - 16
  end
end

if used + cost > limit then
  local excess, time, freed = used + cost - limit, now, 0
  while excess > 0 do
    time, freed = struct.unpack('<dd', state, last - 15)
    excess, last = excess - freed, last - 16
  end
  return {limit - used, time + period - now}
end

if cost > 0 then
  local older = ''
  if used == 0 then
    newest, permits = now, cost
  elseif now - now % setting > newest then
    newest, permits, older = now, cost, string.sub(state, 9, last)
  else
    -- The server's clock may have been set back.
    if now > newest then newest = now end
    permits, older = permits + cost, string.sub(state, 25, last)
  end
  redis.call('SET', keys[1], struct.pack('<ddd', used + cost, newest, permits) .. older, 'PX', args[2])
end
return limit - used - cost
