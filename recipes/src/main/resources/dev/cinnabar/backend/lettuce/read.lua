-- A batch that changes nothing.
-- KEYS: those of the calls. ARGV: their shapes, then their arguments.
return run_calls(ARGV[1], 1, 2, math.huge)
