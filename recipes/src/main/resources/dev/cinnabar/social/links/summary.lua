-- keys: a shard's marks and journal. Returns its clock, then each slot for which entries wait.
local summary, after = {redis.call('HGET', keys[1], 'clock') or digits(now_us())}, '-inf'
while true do
  local slot = redis.call('ZRANGE', keys[2], after, '+inf', 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')[2]
  if not slot then return summary end
  summary[#summary + 1], after = slot, '(' .. slot
end
