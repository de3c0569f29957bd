-- Opens every script on the engine, which would itself let a script touch any key.
local keys, args = KEYS, ARGV
local declared_keys
local function declared(key)
  for i = 1, 8 do
    if keys[i] == key then return key end
  end
  if not declared_keys then
    declared_keys = {}
    for i = 1, #keys do declared_keys[keys[i]] = true end
  end
  if declared_keys[key] then return key end
  error(redis.error_reply('UNDECLARED The step touched ' .. tostring(key) .. ', which is not in its keys'))
end
