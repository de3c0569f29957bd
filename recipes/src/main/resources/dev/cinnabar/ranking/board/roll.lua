-- Own args: the most members to bring up to date, and the start of today.
-- Returns how many there were.
--include rolling.lua
return too_early(args[3]) or roll(args[2])
