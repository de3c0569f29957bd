-- keys: the jobs, ready, delayed, running, dead. args: an id.
-- Returns the number of the job's state from 0, and its description. Or nothing.
--include describe.lua
local place = place_of(keys[1], args[1])
for state = 0, 3 do
  local score = redis.call('ZSCORE', keys[state + 2], place)
  if score then
    local is_due = state == 1 and tonumber(score) <= now_ms()
    return {is_due and 0 or state, describe(keys[1], place, score)}
  end
end
