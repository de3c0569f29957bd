-- Stores what was loaded, unless the lease was lost.
-- args: the ticket, the entry's body, its ms.
--include entry.lua
if ticket == args[1] then write_entry(args[2], args[3]) end
return 0
