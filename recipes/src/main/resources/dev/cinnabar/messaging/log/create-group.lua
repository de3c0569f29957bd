-- Creates a group unless it exists. Further arg: where it starts.
--include group.lua
create_group(args[2])
return true
