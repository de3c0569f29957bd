-- A set of item numbers is a sorted set of blocks, each for 4,096 numbers and scored by its index.
-- A member is that index in 4 bytes, then a bitmap of 512 bytes or, while they are few, the numbers'
-- offsets in 2 bytes each. No block is empty. TagWindow reads them.
local BLOCK, MOST_LISTED = 4096, 30
local NO_BITS = string.rep('\0', BLOCK / 8)

local function toggle_bit(bits, offset)
  local at = math.floor(offset / 8) + 1
  local byte = bit.bxor(bits:byte(at), bit.lshift(1, offset % 8))
  return bits:sub(1, at - 1) .. string.char(byte) .. bits:sub(at + 1)
end

local function as_bits(list)
  local bytes = {NO_BITS:byte(1, -1)}
  for i = 1, #list, 2 do
    local offset = struct.unpack('>I2', list, i)
    local at = math.floor(offset / 8) + 1
    bytes[at] = bytes[at] + bit.lshift(1, offset % 8)
  end
  return string.char(unpack(bytes))
end

local function toggled(body, offset)
  if #body == #NO_BITS then return toggle_bit(body, offset) end
  local listed = struct.pack('>I2', offset)
  local at = body:find(listed, 1, true)
  while at and at % 2 == 0 do at = body:find(listed, at + 1, true) end
  if at then return body:sub(1, at - 1) .. body:sub(at + 2) end
  body = body .. listed
  return #body <= 2 * MOST_LISTED and body or as_bits(body)
end

-- The blocks that this step has changed, by key and index.
local edited = {}

-- Adds a number that the set lacks, or removes one that it has. Nothing is written before `save`.
local function toggle(key, number)
  local index = math.floor(number / BLOCK)
  edited[key] = edited[key] or {}
  local block = edited[key][index]
  if not block then
    local stored = redis.call('ZRANGE', key, index, index, 'BYSCORE')[1]
    block = {stored = stored, body = stored and stored:sub(5) or ''}
    edited[key][index] = block
  end
  block.body = toggled(block.body, number % BLOCK)
end

-- Writes a set's changes. Returns whether it has numbers left, or nil if it had no changes.
local function save(key)
  if not edited[key] then return nil end
  local outdated, written = {}, false
  for index, block in pairs(edited[key]) do
    if block.body ~= '' and block.body ~= NO_BITS then
      redis.call('ZADD', key, index, struct.pack('>I4', index) .. block.body)
      written = true
    end
    outdated[#outdated + 1] = block.stored
  end
  local left = written or redis.call('ZCARD', key) > #outdated
  if #outdated > 0 then redis.call('ZREM', key, unpack(outdated)) end
  return left
end
