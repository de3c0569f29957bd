-- From Redis 7.2 on, TIME stands still in a script. From 7.4 on, there is a clock that does not.
local function running_us()
  local os = rawget(_G, 'os')
  if os then return os.clock() * 1000000 end
  local time = redis.call('TIME')
  return time[1] * 1000000 + time[2]
end

-- `unpack` fills a table without growing it, but takes only so many.
local MOST_UNPACKED = 4000
local function slice(list, first, count)
  local items = {}
  for i = 1, count do items[i] = list[first + i - 1] end
  return items
end

-- Runs calls of `step`, which is defined above, in their order.
-- KEYS and ARGV must hold only what is theirs. From `at` on, `shapes` packs how many calls were sent
-- and then, for each run of like calls, its last one and their numbers of keys and of arguments.
-- Returns a reply for each call that ran. The client sends the others again.
local function run_calls(shapes, at, must_run_alone)
  local KEYS, ARGV, pcall, unpack = KEYS, ARGV, pcall, unpack
  local sent, at = struct.unpack('>I4', shapes, at)
  local count = sent > 1 and must_run_alone and must_run_alone() and 1 or sent
  local keys, args, k, a = KEYS, ARGV, 1, 1
  local run_end, key_count, arg_count = 0, 0, 0
  local replies, checkpoint = {false}, 2
  local give_way_at = count > 2 and running_us() + 2000
  for call = 1, count do
    if sent > 1 then
      if call > run_end then run_end, key_count, arg_count, at = struct.unpack('>I4I4I4', shapes, at) end
      if key_count + arg_count <= MOST_UNPACKED then
        keys, args = {unpack(KEYS, k, k + key_count - 1)}, {unpack(ARGV, a, a + arg_count - 1)}
      else
        keys, args = slice(KEYS, k, key_count), slice(ARGV, a, arg_count)
      end
      k, a = k + key_count, a + arg_count
    end

    local ok, reply = pcall(step, keys, args)
    if not ok and type(reply) ~= 'table' then
      reply = tostring(reply)
      reply = {err = reply:find('^%u+ ') and reply or 'ERR ' .. reply}
    end
    replies[call] = reply or false

    -- Heavy steps must not hold the server for as long as a whole batch of them would.
    if call == checkpoint and call < count then
      if running_us() > give_way_at then break end
      checkpoint = checkpoint * 2
    end
  end

  -- A list costs the server more to send, so a lone reply that cannot be mistaken goes bare.
  if count == 1 and type(replies[1]) ~= 'table' then return replies[1] end
  return replies
end
