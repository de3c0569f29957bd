-- Extends a lease that is still the caller's.
-- args: the ticket, the lease's ms.
--include generation.lua
if ticket == args[1] then
  redis.call('PEXPIRE', lease, args[2])
  keep_generation(args[2])
end
return 0
