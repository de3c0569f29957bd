-- Appends events, wakes the workers, and returns the new version, or nil if it was not as expected.
-- keys: the stream, whose name is also the channel.
-- args: the retention, the expected version or '', then the payloads.
--include retention.lua
local version, millis = newest()
if args[4] ~= '' and args[4] ~= digits(version) then return false end

local time = '-' .. digits(math.max(millis, now_ms()))
for i = 5, #args do
  version = version + 1
  redis.call('XADD', stream, digits(version) .. time, 'payload', args[i])
end
trim(version)
redis.call('PUBLISH', stream, '')
return version
