-- Further args: how many items are wanted, the fewest that will do, then distinct candidates.
-- Returns the first candidates that are unseen, and marks them if there are enough.
--include seen.lua
local wanted, unseen = tonumber(args[2]), {}
for i = 4, #args do
  if #unseen == wanted then break end
  if not live_until(history, args[i]) then unseen[#unseen + 1] = args[i] end
end
if #unseen >= tonumber(args[3]) then mark(unseen, 1) end
return unseen
