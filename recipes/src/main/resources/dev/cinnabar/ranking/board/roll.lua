-- Own args: the most members to bring up to date. Returns how many there were.
--include rolling.lua
return roll(args[2])
