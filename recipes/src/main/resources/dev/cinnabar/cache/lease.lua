-- The right to load an entry. A write revokes it, so that what was loaded before is not stored.
-- keys: the lease, the entry and, for a cache, its shard's generation.
-- The lease holds a ticket (the generation, then a token), and a '+' once somebody waits.
local lease, entry, generation_key = keys[1], keys[2], keys[3]
local TOKEN_LENGTH = 16

-- Unlike GET, this reads a key of another type as absent.
local function text_of(key) return redis.call('MGET', key)[1] or '' end

local generation = generation_key and text_of(generation_key) or ''
if #generation ~= TOKEN_LENGTH then generation = '' end

local function is_current(text)
  if not generation_key then return text ~= '' end
  return generation ~= '' and text:sub(1, TOKEN_LENGTH) == generation
end

local held = text_of(lease)
local awaited = held ~= '' and held:sub(-1) == '+'
local ticket = held ~= '' and is_current(held) and (awaited and held:sub(1, -2) or held)

local function end_lease()
  if held ~= '' then redis.call('DEL', lease) end
  if awaited then redis.call('PUBLISH', lease, '') end
end
