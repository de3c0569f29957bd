-- args: a position or '', the index to start from if there is no position, the most elements.
-- Returns the elements, and the position of the next or nil.
--include deque.lua
local CHUNK, MOST_BYTES = 16, 524288
local shift = tonumber(redis.call('HGET', state, 'shift') or 0)
local index = args[1] == '' and tonumber(args[2]) or math.max(args[1] + shift, 0)
local length = redis.call('LLEN', list)
local stop = math.min(index + args[3], length)

local elements, bytes = {}, 0
while index < stop and bytes < MOST_BYTES do
  local next_index = math.min(index + CHUNK, stop)
  for _, element in ipairs(redis.call('LRANGE', list, digits(index), digits(next_index - 1))) do
    elements[#elements + 1] = element
    bytes = bytes + #element
  end
  index = next_index
end
return {elements, index < length and digits(index - shift)}
