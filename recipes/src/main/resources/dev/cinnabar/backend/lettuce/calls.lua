-- From Redis 7.2 on, TIME stands still in a script. From 7.4 on, there is a clock that does not.
local function running_us()
  local os = rawget(_G, 'os')
  if os then return os.clock() * 1000000 end
  local time = redis.call('TIME')
  return time[1] * 1000000 + time[2]
end

-- Runs calls of `step`, which is defined above, in their order.
-- KEYS and ARGV must hold only what is theirs. From `first` on, `shapes` packs each call's numbers
-- of keys and of arguments.
-- Returns a reply for each call that ran. The client sends the others again.
local function run_calls(shapes, first, most)
  local KEYS, ARGV = KEYS, ARGV
  local keys, args, k, a = KEYS, ARGV, 1, 1
  local sent = (#shapes - first + 1) / 8
  local replies, count, checkpoint = {false}, most or sent, 2
  local give_way_at = count > 2 and running_us() + 2000
  for call = 1, count do
    if sent > 1 then
      local key_count, arg_count = struct.unpack('>I4I4', shapes, first + call * 8 - 8)
      keys, args = {KEYS[k]}, {arg_count > 0 and ARGV[a] or nil}
      for i = 2, key_count do keys[i] = KEYS[k + i - 1] end
      for i = 2, arg_count do args[i] = ARGV[a + i - 1] end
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
