-- Stands in for redis.call or redis.pcall where the keys cannot be told from the script's text.
local function guarded(call)
  return function(...)
    for _, key in ipairs(redis.pcall('COMMAND', 'GETKEYS', ...)) do declared(key) end
    return call(...)
  end
end
