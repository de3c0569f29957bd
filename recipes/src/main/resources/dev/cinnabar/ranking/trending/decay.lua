-- keys: the items. args: the half-life in ms, then the step's own.
--
-- Decay scales all items alike, so nothing is ever rewritten: an event's weight is instead doubled
-- for each half-life since 1970. That would overflow, so an item's level is the logarithm of the sum.
local items, half_life = keys[1], tonumber(args[1])
local half_lives = now_ms() / half_life

local function score_now(level) return string.format('%.17g', 2 ^ (level - half_lives)) end
