-- args: a reservation's id. Returns its state.
--include ledger.lua
return state_of(args[1])
