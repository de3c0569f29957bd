-- Appends events, wakes the workers, and returns the new version, or nil if it was not as expected.
-- keys: the stream, whose name is also the channel.
-- args: the retention, the expected version or '', then the payloads.
--include newest.lua
local earlier, version, millis = memo[stream]
if earlier then version, millis = earlier[1], earlier[2] else version, millis = newest() end
if args[4] ~= '' and args[4] ~= digits(version) then return false end

-- A call that fails half-way must leave no version behind.
if earlier then memo[stream] = nil end
millis = math.max(millis, now_ms())
for i = 5, #args do
  version = version + 1
  redis.call('XADD', stream, string.format('%d-%d', version, millis), 'payload', args[i])
end
if args[1] ~= '' or args[2] ~= '' then
  --include retention.lua
  trim(version)
end
if not earlier then redis.call('PUBLISH', stream, '') end
memo[stream] = {version, millis}
return version
