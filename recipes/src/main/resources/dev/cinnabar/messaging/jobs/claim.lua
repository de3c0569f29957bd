-- Takes back lapsed jobs, makes due ones ready, and leases the first that are ready.
-- keys: the jobs, ready, delayed, running, dead, the timetable.
-- args: the most jobs to take, the lease in ms, the lapses that make a job a suspect, and how many
--       suspects to take: 0 or 1.
-- Returns the microseconds until the next call has work (-1 if unknown), 1 if a schedule is due,
-- and then the place and payload of each job.
-- Each move removes before it adds, as a full server lets only such a script go on.
--include line.lua
--include place.lua
local jobs, ready, delayed, running, dead, timetable = unpack(keys, 1, 6)
local wanted, lease = tonumber(args[1]), args[2]
local suspect_lapses, suspects = tonumber(args[3]), tonumber(args[4])
local MOST_MOVES, MOST_SKIPS, MOST_BYTES, FATAL_LAPSES, RECHECK_MS = 256, 1000, 262144, 5, 50

if redis.call('HEXISTS', jobs, ':paused') == 1 then return {-1, 0} end
local now = now_ms()

local function time_at(set, rank)
  return tonumber(redis.call('ZRANGE', set, rank, rank, 'WITHSCORES')[2]) or math.huge
end

local function take_back()
  local lapsed = redis.call('ZRANGE', running, '-inf', now, 'BYSCORE', 'LIMIT', 0, MOST_MOVES)
  redis.call('ZREMRANGEBYRANK', running, 0, #lapsed - 1)
  for _, place in ipairs(lapsed) do
    local job = parse(place)
    job.lapses = job.lapses + 1
    if job.lapses < FATAL_LAPSES then
      line_up(jobs, ready, ready_score(job, 0), next_turn(jobs, job))
    else
      redis.call('ZADD', dead, now, next_turn(jobs, job))
      redis.call('HSET', jobs, job.id .. ':cause',
        'Its lease lapsed ' .. job.lapses .. ' times: it may kill or stall its worker')
    end
  end
end

-- Returns when the next one is due.
local function make_ready()
  local due = redis.call('ZRANGE', delayed, '-inf', now, 'BYSCORE', 'LIMIT', 0, MOST_MOVES, 'WITHSCORES')
  local next_at = time_at(delayed, #due / 2)
  redis.call('ZREMRANGEBYRANK', delayed, 0, #due / 2 - 1)
  for i = 1, #due, 2 do
    due[i], due[i + 1] = ready_score(parse(due[i]), due[i + 1]), due[i]
  end
  redis.call('ZADD', ready, unpack(due))
  return next_at
end

local lapse_at = time_at(running, '0')
if lapse_at <= now then
  take_back()
  return {0, 0}
end

-- No job is taken while one of a higher priority may be due.
local due_at = time_at(delayed, '0')
if due_at <= now then due_at = make_ready() end
if due_at <= now then return {0, 0} end

local fire_at = time_at(timetable, '0')
local next_at = math.min(lapse_at, due_at, fire_at)
local reply, leases, taken, bytes, skipped = {-1, fire_at <= now and 1 or 0}, {}, {}, 0, 0
local deadline = digits(after(lease))

-- A worker holds one suspect at most, so a job that kills it takes no other to the dead letters.
local function take(place)
  local id = place
  if string.find(place, ':', 1, true) then
    local job = parse(place)
    if tonumber(job.lapses) >= suspect_lapses then
      if suspects == 0 then return false end
      suspects = suspects - 1
    end
    id = job.id
  end
  local payload, n = redis.call('HGET', jobs, id) or '', #taken + 1
  taken[n], bytes = place, bytes + #payload
  leases[2 * n - 1], leases[2 * n] = deadline, place
  reply[2 * n + 1], reply[2 * n + 2] = place, payload
  return true
end

while #taken < wanted and bytes < MOST_BYTES and skipped < MOST_SKIPS do
  local last = wanted + skipped - 1
  local places = redis.call('ZRANGE', ready, #taken + skipped, last)
  for i = 1, #places do
    if bytes < MOST_BYTES and not take(places[i]) then skipped = skipped + 1 end
  end
  if #taken + skipped <= last then break end
end

if #taken > 0 then
  redis.call('ZREM', ready, unpack(taken))
  redis.call('ZADD', running, unpack(leases))
end

-- Jobs that are added behind a suspect wake nobody.
if skipped > 0 then next_at = math.min(next_at, now + RECHECK_MS) end
if bytes >= MOST_BYTES then next_at = now end
if next_at < math.huge then reply[1] = math.max(0, next_at * 1000 - now_us()) end
return reply
