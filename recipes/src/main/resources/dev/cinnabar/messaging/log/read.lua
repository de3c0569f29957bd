-- keys: the stream. args: the version after which to read, the most events.
-- Returns a list of {id, payload}, and whether more follow.
--include stream.lua
local after, most = tonumber(args[1]), tonumber(args[2])
local events, bytes = {}, 0
while #events < most and bytes < MOST_BYTES do
  local count = math.min(CHUNK, most - #events)
  local entries = redis.call('XRANGE', stream, digits(after + 1), '+', 'COUNT', count)
  for _, entry in ipairs(entries) do
    events[#events + 1] = {entry[1], entry[2][2]}
    bytes = bytes + #entry[2][2]
  end
  if #entries < count then return {events, 0} end
  after = parse_id(entries[count][1])
end
return {events, first_from(after + 1) and 1 or 0}
