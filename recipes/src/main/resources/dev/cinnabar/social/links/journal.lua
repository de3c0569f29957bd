-- A shard's journal is a sorted set of entries STAMP:SIGN:FROM:TO, scored by the slot that they are
-- for. Stamps have a fixed width, so one slot's entries lie in the order of writing.

-- Forgets a slot's entries up to the stamp `delivered`, and returns a list with the indexes
-- from which and up to which it has the next `most`. That may empty the key, so call it last.
local function pending(journal, slot, delivered, most)
  local entries = redis.call('ZRANGE', journal, slot, slot, 'BYSCORE', 'LIMIT', '0', 2 * most)
  local done = 0
  while done < #entries and tonumber(string.sub(entries[done + 1], 1, 16)) <= delivered do done = done + 1 end
  if done > 0 then redis.call('ZREM', journal, unpack(entries, 1, done)) end
  return entries, done + 1, math.min(#entries, done + most)
end
