-- keys: a pool. args: the items in a block, then places in the pool, as fractions from 0 to below 1.
-- Returns the pool's version, its size, and the items at those places.
local head = redis.call('HMGET', keys[1], 'version', 'size')
if not head[1] then return {'', 0, {}} end

local per_block, size, items = tonumber(args[1]), tonumber(head[2]), {}
for i = 2, #args do
  local index = math.floor(args[i] * size)
  local block, from = redis.call('HGET', keys[1], digits(math.floor(index / per_block))), 1
  for _ = 1, index % per_block do from = string.find(block, ' ', from, true) + 1 end
  items[i - 1] = string.match(block, '^[^ ]*', from)
end
return {head[1], size, items}
