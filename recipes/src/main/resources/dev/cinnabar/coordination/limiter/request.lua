-- What the three algorithms share.
-- keys: the subject's state. args: the request as packed doubles, the state's time to live in ms.
-- Returns the permits that remain if it admits, or else {remaining, microseconds to wait}.
-- A cost of 0 only looks. Times are in microseconds. Packing spares the server parsing and printing.
local cost, limit, period, setting = struct.unpack('<dddd', args[1])
local state = redis.call('GET', keys[1])
local now = now_us()
