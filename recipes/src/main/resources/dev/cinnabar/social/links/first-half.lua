-- Changes the forward side of some links, and journals the change for the other side.
-- keys: the marks, the journal, and each link's forward set. If the other side is in this slot too,
-- each link's backward set follows, and is changed at once.
-- args: the other side's slot, the stamp delivered to it, the most entries to return, '+' or '-',
-- then each link's two ids.
-- Returns how many links changed, the first forward set's earlier size, this change's stamp, and
-- then the entries that wait for the slot.
--include sides.lua
--include journal.lua
local marks, journal = keys[1], keys[2]
local slot, delivered, most, sign = args[1], tonumber(args[2]), tonumber(args[3]), args[4]
local count = (#args - 4) / 2

start_clock(redis.call('HGET', marks, 'clock'), delivered)
local size = redis.call('ZCARD', keys[3])
local changed = apply(1, count, function(i) return keys[2 + i], sign, args[4 + 2 * i] end)
local entries, first, last
if #keys > 2 + count then
  apply(1, count, function(i) return keys[2 + count + i], sign, args[3 + 2 * i] end)
else
  -- Also what changed nothing, so that any call which returns has brought both sides to agree.
  entries = {slot, false}
  for i = 1, count do
    entries[2 * i - 1] = slot
    entries[2 * i] = string.format('%016d:%s:%s:%s', tick(), sign, args[3 + 2 * i], args[4 + 2 * i])
  end
  redis.call('ZADD', journal, unpack(entries))
  entries, first, last = pending(journal, slot, delivered, most)
end
local clock = digits(stamp)
redis.call('HSET', marks, 'clock', clock)
if not entries then return {changed, size, clock} end
return {changed, size, clock, unpack(entries, first, last)}
