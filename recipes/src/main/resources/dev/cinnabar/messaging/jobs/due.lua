-- keys: the schedules, the timetable. args: the most schedules to return.
-- Returns the time, and then the id, the time and the rule of each schedule that is due.
local due = redis.call('ZRANGE', keys[2], '-inf', now_ms(), 'BYSCORE', 'LIMIT', 0, args[1], 'WITHSCORES')
local reply = {now_ms()}
for i = 1, #due, 2 do
  reply[#reply + 1] = {due[i], tonumber(due[i + 1]), redis.call('HGET', keys[1], due[i]) or ''}
end
return reply
