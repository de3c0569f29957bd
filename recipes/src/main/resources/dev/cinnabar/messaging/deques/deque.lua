-- What the steps of a deque share.
-- keys: the list, whose name is also the channel; its state; the leases of elements being taken.
-- The state is a hash. Its field `shift` counts what was added at the head less what was removed
-- there, so that an element's index less the shift stays the same, and a cursor can hold it. Its
-- other fields are the tokens of leases, each with its element.
local list, state, leases = keys[1], keys[2], keys[3]

local function shift_by(count)
  if count ~= 0 then redis.call('HINCRBY', state, 'shift', digits(count)) end
end

-- Call it last, as it may empty the state.
local function removed_one(length_before, shifts)
  if length_before == 1 then
    redis.call('HDEL', state, 'shift')
  elseif shifts then
    shift_by(-1)
  end
end
