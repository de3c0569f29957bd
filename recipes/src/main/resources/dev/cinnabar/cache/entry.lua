--include generation.lua

-- Stores a cache's entry under the current generation, and ends any load of it.
local function write_entry(body, millis, token)
  keep_generation(millis, token)
  redis.call('SET', entry, generation .. body, 'PX', millis)
  end_lease()
end
