-- Changes the tags of some items of one shard. An item is a sorted set of its tags, each scored by
-- the item's number.
-- keys: the names by number, the tags in use, the set of all items, each tag's set, each item.
-- args: the most tags for an item; 'whole' if every tag that an item has must be mentioned; the
-- number of tags; their names; then for each item its name and its changes, such as '+1+2-3' to add
-- the first two tags and remove the third.
-- Returns the number of changes, or nil if 'whole' is not met.
--include blocks.lua
local names, in_use, everything = keys[1], keys[2], keys[3]
local most, whole, tag_count = tonumber(args[1]), args[2] == 'whole', tonumber(args[3])
local function tag_key(tag) return keys[3 + tag] end
local function tag_name(tag) return args[3 + tag] end

local items = {}
for i = 1, #keys - 3 - tag_count do
  local key, at = keys[3 + tag_count + i], 2 + tag_count + 2 * i
  local size, mentioned = redis.call('ZCARD', key), 0
  local item = {key = key, name = args[at], gains = {}, losses = {}}
  for sign, tag in args[at + 1]:gmatch('([+-])(%d+)') do
    tag = tonumber(tag)
    local has = size > 0 and redis.call('ZSCORE', key, tag_name(tag))
    if has then mentioned = mentioned + 1 end
    if sign == '+' and not has then item.gains[#item.gains + 1] = tag end
    if sign == '-' and has then item.losses[#item.losses + 1] = tag end
  end
  if whole and mentioned < size then return nil end
  item.size = size + #item.gains - #item.losses
  if item.size > most then
    return redis.error_reply(string.format(
      "LIMIT The item '%s' would have %d tags, but may have at most %d", item.name:sub(1, 100), item.size, most))
  end
  if size > 0 then item.number = tonumber(redis.call('ZRANGE', key, 0, 0, 'WITHSCORES')[2]) end
  items[i] = item
end

local changes = 0
for _, item in ipairs(items) do
  if not item.number and item.size > 0 then
    -- Never used twice, so a number that a search has found cannot turn into another item.
    item.number = redis.call('HINCRBY', names, 'last', 1)
    redis.call('HSET', names, digits(item.number), item.name)
    toggle(everything, item.number)
  elseif item.number and item.size == 0 then
    redis.call('HDEL', names, digits(item.number))
    toggle(everything, item.number)
  end
  local gained, lost, score = {}, {}, item.number and digits(item.number)
  for i, tag in ipairs(item.gains) do
    gained[2 * i - 1], gained[2 * i] = score, tag_name(tag)
    toggle(tag_key(tag), item.number)
  end
  for i, tag in ipairs(item.losses) do
    lost[i] = tag_name(tag)
    toggle(tag_key(tag), item.number)
  end
  if #gained > 0 then redis.call('ZADD', item.key, unpack(gained)) end
  if #lost > 0 then redis.call('ZREM', item.key, unpack(lost)) end
  changes = changes + #item.gains + #lost
end

save(everything)
local used, unused = {}, {}
for tag = 1, tag_count do
  local left = save(tag_key(tag))
  if left then
    used[#used + 1] = '0'
    used[#used + 1] = tag_name(tag)
  elseif left == false then
    unused[#unused + 1] = tag_name(tag)
  end
end
if #used > 0 then redis.call('ZADD', in_use, unpack(used)) end
if #unused > 0 then redis.call('ZREM', in_use, unpack(unused)) end
return changes
