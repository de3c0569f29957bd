-- Takes the lease on an entry that needs loading.
-- args: a new token, the lease's ms, the margin, '1' to share a lease that is held.
-- An entry needs loading if it is missing or has at most a positive margin of ms left, and always
-- if the margin is negative.
-- Returns a ticket, 0 if the entry needs no loading, or 1 if another holds the lease.
--include generation.lua
local token, millis, margin, shares = args[1], args[2], tonumber(args[3]), args[4] == '1'

local function is_stored()
  if generation_key then return is_current(text_of(entry)) end
  return redis.call('EXISTS', entry) == 1
end

if margin >= 0 and is_stored() and (margin == 0 or redis.call('PTTL', entry) > margin) then
  return 0
end
if ticket then return shares and ticket or 1 end

keep_generation(millis, token)
redis.call('SET', lease, generation .. token .. (awaited and '+' or ''), 'PX', millis)
return generation .. token
