-- keys: a journal. args: a slot, the stamp delivered to it, the most entries to return.
-- Returns the slot's next entries.
--include journal.lua
return {unpack(pending(keys[1], args[1], tonumber(args[2]), tonumber(args[3])))}
