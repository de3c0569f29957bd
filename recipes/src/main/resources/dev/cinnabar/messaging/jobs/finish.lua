-- Forgets jobs that are done, unless they have been taken from their worker.
-- keys: the jobs, running. args: their places. Returns how many were forgotten.
--include place.lua
local jobs, running = keys[1], keys[2]
local deadlines = redis.call('ZMSCORE', running, unpack(args))
local fields, finished = {}, 0
for i = 1, #args do
  if deadlines[i] then
    local id = id_of(args[i])
    fields[#fields + 1] = id
    if id ~= args[i] then
      fields[#fields + 1] = id .. ':place'
      fields[#fields + 1] = id .. ':cause'
    end
    finished = finished + 1
  end
end
if finished > 0 then
  redis.call('ZREM', running, unpack(args))
  redis.call('HDEL', jobs, unpack(fields))
end
return finished
