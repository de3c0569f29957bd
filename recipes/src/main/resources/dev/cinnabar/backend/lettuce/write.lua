-- A batch that is applied once, however often it arrives.
-- KEYS: those of the calls, then the lane's record.
-- ARGV: the calls' arguments, then the terms, then the record's expiry.
-- The terms pack the batch's number, its deadline, whether it may have run before, and the shapes.
-- The record packs the number of the lane's latest batch, and then its replies.
local KEYS, ARGV, redis = KEYS, ARGV, redis
local last_key, last_arg = #KEYS, #ARGV
local record_key, terms, expiry = KEYS[last_key], ARGV[last_arg - 1], ARGV[last_arg]
KEYS[last_key], ARGV[last_arg - 1], ARGV[last_arg] = nil, nil, nil
local number, deadline, in_doubt, first_shape = struct.unpack('>ddB', terms)

local record = redis.call('GET', record_key)
local latest = record and struct.unpack('>d', record) or 0
if latest > number then return redis.error_reply('STALE A later batch has run') end

local replies
if latest == number then
  replies = cmsgpack.unpack(record:sub(9))
else
  if now_ms() > deadline then return redis.error_reply(string.format('LATE %d', now_ms())) end
  if in_doubt == 1 and not record then
    local stats = redis.pcall('INFO', 'stats')
    if type(stats) == 'string' and not stats:find('evicted_keys:0', 1, true) then
      return redis.error_reply('EVICTED The server evicts keys, so the stored reply may be lost')
    end
  end
  -- In a migrating slot, a call would fail half-way on a key that the one before had emptied.
  -- Missing keys are errors there, and only there.
  replies = run_calls(terms, first_shape, on_cluster and function()
    return type(redis.pcall('EXISTS', record_key .. '?', record_key .. '!')) == 'table'
  end)
  record = terms:sub(1, 8) .. cmsgpack.pack(replies)
end

-- A repeat writes too, which gives WAIT something to wait for. A full server refuses this only if
-- no call has written.
local stored = redis.pcall('SET', record_key, record, 'PXAT', expiry)
if stored.err and stored.err:find('^READONLY') then return stored end
return replies
