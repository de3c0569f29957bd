-- A batch that is applied once, however often it arrives.
-- KEYS: the lane's record, then those of the calls.
-- ARGV: the calls' shapes, the batch's number, its deadline, the record's expiry, whether it may
--   have run before, then the calls' arguments.
-- The record is the number of the lane's latest batch, a space, and its packed replies.
local record_key, number = KEYS[1], tonumber(ARGV[2])
local record = redis.call('GET', record_key)
local space = record and record:find(' ', 1, true)
local latest = record and tonumber(record:sub(1, space - 1)) or 0
if latest > number then return redis.error_reply('STALE A later batch has run') end

local replies
if latest == number then
  replies = cmsgpack.unpack(record:sub(space + 1))
else
  if now_ms() > tonumber(ARGV[3]) then return redis.error_reply('LATE ' .. digits(now_ms())) end
  if ARGV[5] == '1' and not record then
    local stats = redis.pcall('INFO', 'stats')
    if type(stats) == 'string' and not stats:find('evicted_keys:0', 1, true) then
      return redis.error_reply('EVICTED The server evicts keys, so the stored reply may be lost')
    end
  end
  -- In a migrating slot, a call would fail half-way on a key that the one before had emptied.
  -- Missing keys are errors there, and only there.
  local alone = on_cluster and #ARGV[1] > 8
    and type(redis.pcall('EXISTS', record_key .. '?', record_key .. '!')) == 'table'
  replies = run_calls(ARGV[1], 2, 6, alone and 1 or math.huge)
  record = ARGV[2] .. ' ' .. cmsgpack.pack(replies)
end

-- A repeat writes too, which gives WAIT something to wait for. A full server refuses this only if
-- no call has written.
local stored = redis.pcall('SET', record_key, record, 'PXAT', ARGV[4])
if stored.err and stored.err:find('^READONLY') then return stored end
return replies
