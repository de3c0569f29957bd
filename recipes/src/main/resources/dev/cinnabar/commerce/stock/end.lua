-- Ends a reservation that is open. args: its id, and 'CONFIRMED' or 'RELEASED'.
-- Returns its state after that.
--include ledger.lua
local id, state = args[1], state_of(args[1])
if state == 'OPEN' then
  state = args[2]
  finish(id, state == 'CONFIRMED')
  redis.call('HSET', reservation, 'state', state)
elseif state == 'TIMED_OUT' then
  -- The caller will act on this answer, so it must hold even if the clock steps back.
  finish(id, false)
end
return state
