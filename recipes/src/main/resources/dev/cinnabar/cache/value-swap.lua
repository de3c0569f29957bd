-- Replaces a value that has the presumed bytes, and keeps its time to live.
-- keys: the value. args: the presumed bytes, the new bytes.
-- Returns 1 if it did, 0 if there is no value, or else a list of the bytes that are there.
local stored = redis.call('MGET', keys[1])[1]
if not stored then return 0 end
if stored ~= args[1] then return {stored} end
redis.call('SET', keys[1], args[2], 'KEEPTTL')
return 1
