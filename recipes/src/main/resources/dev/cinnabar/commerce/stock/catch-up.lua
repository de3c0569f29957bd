-- As level.lua, but it gives units back.
--include ledger.lua
return catch_up(MANY) and level(args[1])
