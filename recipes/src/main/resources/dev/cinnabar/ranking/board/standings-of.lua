-- Own args: ids. Returns RANK:SCORE for each, with ranks from 0, or nil for one that is absent.
--include rank.lua
local standings = {}
for i = 2, oldest and #args - 1 or #args do
  local rank, entry = rank_of(args[i])
  standings[i - 1] = rank and string.format('%d:%s', rank, string.match(entry, '[^:]+', STAMPED + 1))
end
return standings
