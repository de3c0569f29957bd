-- What the steps on a history share. keys: a user's history. args start with the retention in ms.
--include /dev/cinnabar/step/expiring.lua
local history = keys[1]

local function mark(items, first)
  for i = first, #items do keep_until(history, items[i], now_ms() + args[1]) end
  -- More than was added, so a history that is in use shrinks to what is live.
  sweep(history, #items + 32)
end
