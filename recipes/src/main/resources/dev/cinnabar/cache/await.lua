-- Asks for a message, on the channel named as the lease, when the lease ends.
-- Returns whether it is held.
--include lease.lua
if ticket and not awaited then redis.call('APPEND', lease, '+') end
return ticket and 1 or 0
