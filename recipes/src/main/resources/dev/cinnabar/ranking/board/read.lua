-- What every read shares. A rolling board that still counts a past day refuses to be read.
--include board.lua
if oldest and redis.call('ZRANGE', oldest, '-inf', '(' .. args[#args], 'BYSCORE', 'LIMIT', 0, 1)[1] then
  return redis.error_reply('BEHIND The board still counts days before ' .. args[#args])
end
