-- keys: the state, the entrants. args: ids. Returns how many were new, or nil if it is closed.
if redis.call('HEXISTS', keys[1], 'closed') == 1 then return false end
local before = redis.call('HINCRBY', keys[1], 'entries', #args) - #args
local entries = {}
for i, id in ipairs(args) do
  entries[2 * i - 1], entries[2 * i] = digits(before + i), id
end
return redis.call('ZADD', keys[2], 'NX', unpack(entries))
