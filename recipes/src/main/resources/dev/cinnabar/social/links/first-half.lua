-- Changes the forward side of some links, and journals the change for the other side.
-- keys: the marks, the journal, and each link's forward set. If the other side is in this slot too,
-- each link's backward set follows, and is changed at once.
-- args: the other side's slot, the stamp delivered to it, the most entries to return, '+' or '-',
-- then each link's two ids.
-- Returns how many links changed, the first forward set's earlier size, this change's stamp, and
-- the entries that wait for the slot.
--include sides.lua
--include journal.lua
local marks, journal = keys[1], keys[2]
local slot, delivered, most, sign = args[1], args[2], args[3], args[4]
local count = (#args - 4) / 2
local function from(i) return args[3 + 2 * i] end
local function to(i) return args[4 + 2 * i] end
local function side(first_key, member)
  local changes = {}
  for i = 1, count do changes[i] = {keys[first_key + i - 1], sign, member(i)} end
  return changes
end

start_clock(marks, delivered)
local size = redis.call('ZCARD', keys[3])
local changed, waiting = apply(side(3, to)), {}
if #keys > 2 + count then
  apply(side(3 + count, from))
else
  -- Also what changed nothing, so that any call which returns has brought both sides to agree.
  local entries = {}
  for i = 1, count do
    entries[2 * i - 1], entries[2 * i] = slot, tick() .. ':' .. sign .. ':' .. from(i) .. ':' .. to(i)
  end
  redis.call('ZADD', journal, unpack(entries))
  waiting = pending(journal, slot, delivered, most)
end
stop_clock(marks)
return {changed, size, digits(stamp), waiting}
