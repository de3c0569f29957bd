-- args: ids. Returns how many had a position.
--include writes.lua
local removed = 0
for _, id in ipairs(args) do
  local stale = is_stale(id)
  if erase(id) and not stale then removed = removed + 1 end
  drop_deadline(id)
end
settle_expiry()
return removed
