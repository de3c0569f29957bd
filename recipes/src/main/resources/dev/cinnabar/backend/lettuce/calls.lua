-- Runs calls of `step`, which is defined above, in their order.
-- `shapes` packs each call's numbers of keys and of arguments; they start at KEYS[k] and ARGV[a].
-- Returns a reply for each call that ran. The client sends the others again.
local function run_calls(shapes, k, a, most)
  local KEYS, ARGV, unpack_shape = KEYS, ARGV, struct.unpack
  local replies, count, checkpoint = {}, math.min(#shapes / 8, most), 2
  local give_way_at = count > 2 and now_us() + 2000
  for call = 1, count do
    local key_count, arg_count = unpack_shape('>I4I4', shapes, call * 8 - 7)
    local keys, args = {KEYS[k]}, {arg_count > 0 and ARGV[a] or nil}
    for i = 2, key_count do keys[i] = KEYS[k + i - 1] end
    for i = 2, arg_count do args[i] = ARGV[a + i - 1] end
    k, a = k + key_count, a + arg_count

    local ok, reply = pcall(step, keys, args)
    if not ok and type(reply) ~= 'table' then
      reply = tostring(reply)
      reply = {err = reply:find('^%u+ ') and reply or 'ERR ' .. reply}
    end
    replies[call] = reply or false

    -- Heavy steps must not hold the server for as long as a whole batch of them would.
    if call == checkpoint and call < count then
      local time = redis.call('TIME')
      if time[1] * 1000000 + time[2] > give_way_at then break end
      checkpoint = checkpoint * 4
    end
  end
  return replies
end
