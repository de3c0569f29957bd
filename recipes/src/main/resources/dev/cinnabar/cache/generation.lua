--include lease.lua

-- Makes the generation last as long as something that is written under it. If there is none, the
-- token starts one.
local function keep_generation(millis, token)
  if not generation_key then return end
  if generation == '' then
    generation = token
    redis.call('SET', generation_key, token, 'PX', millis)
  else
    redis.call('PEXPIRE', generation_key, millis, 'GT')
  end
end
