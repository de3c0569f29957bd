-- What both kinds of write share.
-- Own args: an id, 'add', 'set' or 'best', the number and, if the board expires, its time to live.
--include board.lua
local id, how, number, millis_to_live = args[2], args[3], tonumber(args[4]), args[5]
local found = redis.call('HMGET', entries, id, ':stamp')
local entry = found[1]

-- Stamps start in the middle of their 15 digits, and run against the order of reading.
local stamp = string.format('%d', (found[2] or 5e14) + (high_wins and -1 or 1))

-- What the write makes of a score, or of none. Nil if that is past 2^53.
local function changed(score)
  if not score or how == 'set' then return number end
  if how == 'best' then return (high_wins and math.max or math.min)(score, number) end
  -- The sum itself would round 2^53 + 1 into range.
  if number > 0 and score > 2 ^ 53 - number or number < 0 and score < -2 ^ 53 - number then return nil end
  return score + number
end

local OUT_OF_RANGE = 'RANGE The score of %s is %.17g, and adding %s would take it past 2^53'
local WHOLE, FRACTION = '%d', '%.17g'
