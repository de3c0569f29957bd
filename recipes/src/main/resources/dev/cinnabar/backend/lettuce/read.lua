-- A batch that changes nothing.
-- KEYS: those of the calls. ARGV: their arguments, then their shapes.
return run_calls(table.remove(ARGV), 1)
