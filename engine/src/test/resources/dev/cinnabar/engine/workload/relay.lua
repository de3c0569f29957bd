-- Runs several commands, and gives their replies and errors.
-- ARGV: the protocol in which to see replies, then each command behind its number of words.
-- CLONE source target stands for a RESTORE of a DUMP, whose bytes two servers need not share.
local function run(name, ...)
  if name ~= 'CLONE' then return redis.pcall(name, ...) end
  local source, target = ...
  local payload = redis.call('DUMP', source)
  return payload and redis.pcall('RESTORE', target, 0, payload, 'REPLACE')
end

redis.setresp(tonumber(ARGV[1]))
local replies, at = {}, 2
while ARGV[at] do
  local last = at + ARGV[at]
  replies[#replies + 1] = run(unpack(ARGV, at + 1, last)) or false
  at = last + 1
end
return replies
