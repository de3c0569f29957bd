-- Leases events to a worker: those that are due again, then new ones.
-- Further args: where the group starts if the store has lost it, the most events, the lease in ms,
-- the most attempts, and 1 if the worker may take a suspect or 0.
-- A suspect has outlived its lease again and again, so it may be what kills workers. A worker runs
-- one suspect at a time, so that those which merely died beside it are not buried with it.
-- Returns a list of {member, payload, attempt, suspect}, how many were buried, and the ms until the
-- next claim is worth making or nil.
--include group.lua
local most, most_attempts, takes_suspect = tonumber(args[3]), tonumber(args[5]), args[6] == '1'
local now, deadline = digits(now_ms()), digits(now_ms() + args[4])
local claimed, buried, bytes = {}, {}, 0

local function has_room() return #claimed < most and bytes < MOST_BYTES end

local function lease(member, payload, attempt, suspect)
  redis.call('ZADD', due, deadline, member)
  claimed[#claimed + 1] = {member, payload, attempt, suspect and 1 or 0}
  bytes = bytes + #payload
end

local function reclaim(member)
  local attempts, state = string.match(note_of(member), '^(%d+) (%a+)')
  attempts = tonumber(attempts)
  local lapsed = state == 'running'
  local spent = lapsed and attempts >= most_attempts
  local suspect = lapsed and not spent and attempts >= math.min(2, most_attempts - 1)
  if suspect and not takes_suspect then return end

  local payload = set_aside(member)
  if payload and not spent then
    redis.call('HSET', notes, member, digits(attempts + 1) .. ' running')
    lease(member, payload, attempts + 1, suspect)
    takes_suspect = takes_suspect and not suspect
  else
    bury(member, attempts, payload and 'The lease lapsed: its worker died, or lost the store'
      or 'The retention dropped the event before it was acknowledged')
    buried[#buried + 1] = member
    bytes = bytes + (payload and #payload or 0)
  end
end

local function read_new(count)
  local read = redis.pcall('XREADGROUP', 'GROUP', group, 'workers', 'COUNT', count, 'STREAMS', stream, '>')
  if read and read.err then
    if not string.find(read.err, '^NOGROUP') then error(read) end
    create_group(args[2])
    return read_new(count)
  end
  return read and read[1][2] or {}
end

for _, member in ipairs(redis.call('ZRANGE', due, '-inf', now, 'BYSCORE', 'LIMIT', 0, 256)) do
  if not has_room() then break end
  reclaim(member)
end
while has_room() do
  local count = math.min(CHUNK, most - #claimed)
  local entries = read_new(count)
  for _, entry in ipairs(entries) do lease(member_of(entry[1]), entry[2][2], 1) end
  if #entries < count then break end
end

local next_due = redis.call('ZRANGE', due, '(' .. now, '+inf', 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')[2]
if #buried > 0 then redis.call('ZREM', due, unpack(buried)) end
local cut_short = #buried > 0 or bytes >= MOST_BYTES
return {claimed, #buried, cut_short and 0 or (next_due and next_due - now) or false}
