-- Gives all of a board's keys one deadline, so that none outlives another. It only moves later, as
-- a client whose clock is slow may still be in the day before.
local function expire_after(millis)
  local deadline = now_ms() + millis
  if deadline <= redis.call('PEXPIRETIME', entries) then return end
  for _, key in ipairs(keys) do redis.call('PEXPIREAT', key, digits(deadline)) end
end
