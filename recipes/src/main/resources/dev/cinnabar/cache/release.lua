-- Ends a lease that is still the caller's, storing nothing.
-- args: the ticket.
--include lease.lua
if ticket == args[1] then end_lease() end
return 0
