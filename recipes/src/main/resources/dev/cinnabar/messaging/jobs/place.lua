-- A place is a job's member in a sorted set: TICKET:TURN:PRIORITY:FAILURES:LAPSES:ID. The ticket
-- orders jobs of equal score. The turn grows whenever a job is handed back, so a place names one
-- lease, and a stale worker's place matches nothing. A new job with no id or priority of its own
-- has its ticket alone as id and place. Any other's place is also in the field ID:place.
local function parse(place)
  local ticket, turn, priority, failures, lapses, id =
    string.match(place, '^(%w+):(%d+):(%-?%d+):(%d+):(%d+):(.*)$')
  return {
    ticket = ticket or place, id = id or place,
    turn = turn or 0, priority = priority or 0, failures = failures or 0, lapses = lapses or 0}
end

local function id_of(place)
  return string.find(place, ':', 1, true) and parse(place).id or place
end

local function place_of(jobs, id)
  return redis.call('HGET', jobs, id .. ':place') or id
end

-- Stores and returns the place of a job's next turn.
local function next_turn(jobs, job)
  local place = string.format(
    '%s:%d:%d:%d:%d:', job.ticket, job.turn + 1, job.priority, job.failures, job.lapses) .. job.id
  redis.call('HSET', jobs, job.id .. ':place', place)
  return place
end

-- Times in ms stay below 10^13 until the year 2286. The time 0 leads its priority.
local function ready_score(job, time) return time - job.priority * 1e13 end
