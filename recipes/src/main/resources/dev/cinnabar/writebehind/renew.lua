-- Extends a turn, and tells whether it was still held. args: its version, the lease in ms.
--include turn.lua
if not holds_turn(args[1]) then return false end
extend_turn(args[2])
return true
