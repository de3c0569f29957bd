-- Puts a draft in a pool's place.
-- keys: the draft, the pool, and a name that is never in use between steps.
-- args: the number of blocks, the number of items, the version.
local draft, pool, old = keys[1], keys[2], keys[3]
if redis.call('HLEN', draft) ~= tonumber(args[1]) then
  return redis.error_reply('LAPSED Part of the new pool expired or was evicted, so the old one stays')
end
redis.call('HSET', draft, 'size', args[2], 'version', args[3])
redis.call('PERSIST', draft)
-- RENAME would free the old pool while everybody waits. Reusing the emptied name is safe here: as
-- one of the keys is always missing, this step never starts while the slot migrates.
if redis.call('EXISTS', pool) == 1 then redis.call('RENAME', pool, old) end
redis.call('RENAME', draft, pool)
return redis.call('UNLINK', old)
