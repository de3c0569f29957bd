-- A shard's journal is a sorted set of entries STAMP:SIGN:FROM:TO, scored by the slot that they are
-- for. Stamps have a fixed width, so one slot's entries lie in the order of writing.

-- Forgets a slot's entries up to the stamp `delivered`, and returns the next `most`. That may empty
-- the key, so call it last.
local function pending(journal, slot, delivered, most)
  local done, waiting = {}, {}
  delivered, most = tonumber(delivered), tonumber(most)
  for _, entry in ipairs(redis.call('ZRANGE', journal, slot, slot, 'BYSCORE', 'LIMIT', 0, 2 * most)) do
    if tonumber(entry:sub(1, 16)) <= delivered then
      done[#done + 1] = entry
    elseif #waiting < most then
      waiting[#waiting + 1] = entry
    end
  end
  if #done > 0 then redis.call('ZREM', journal, unpack(done)) end
  return waiting
end
