-- What the steps on a cart share.
-- keys: the cart, a parcel if the step has one, then the keys of write-behind if changes are tracked.
-- args: the time to live in ms, the most lines, the most units in a line, and a merge's token or ''.
--
-- A cart is a hash of `lines`. While a guest's cart is being merged into it, it also has `merge`,
-- which is 'TOKEN GUEST', and from the guest's lines' arrival `rest`, those that did not fit.
--include ../lines.lua
--include /dev/cinnabar/writebehind/mark.lua
local cart, ttl, token = keys[1], args[1], args[4]
local most_lines, most_units = tonumber(args[2]), tonumber(args[3])
local stored = redis.call('HMGET', cart, 'lines', 'merge', 'rest')
local lines = stored[1] or ''
local merge_is_ours = stored[2] and string.match(stored[2], '^[^ ]*') == token

-- Adds lines, whose quantities may be negative, as far as the caps allow.
-- Returns the cart's new lines, and what did not fit.
local function plus(added, line_cap, unit_cap)
  local order, quantities, rest = {}, {}, {}
  for product, quantity in each_line(lines) do
    order[#order + 1], quantities[product] = product, tonumber(quantity)
  end
  local count = #order
  for product, quantity in each_line(added) do
    local had = quantities[product] or 0
    local room = (had > 0 or count < line_cap) and math.max(unit_cap - had, 0) or 0
    local has = math.max(had + math.min(tonumber(quantity), room), 0)
    if tonumber(quantity) > room then rest[#rest + 1] = product .. ':' .. digits(quantity - room) .. ' ' end
    if had == 0 and has > 0 then order[#order + 1], count = product, count + 1 end
    if had > 0 and has == 0 then count = count - 1 end
    quantities[product] = has
  end
  local kept = {}
  for _, product in ipairs(order) do
    if quantities[product] > 0 then kept[#kept + 1] = product .. ':' .. digits(quantities[product]) .. ' ' end
  end
  return table.concat(kept), table.concat(rest)
end

-- The last thing that a step does to the cart, as it may remove it.
local function save(new_lines, merging)
  if new_lines == '' and not merging then
    redis.call('DEL', cart)
  else
    if new_lines ~= stored[1] then redis.call('HSET', cart, 'lines', new_lines) end
    if stored[2] and not merging then redis.call('HDEL', cart, 'merge', 'rest') end
    redis.call('PEXPIRE', cart, ttl)
  end
  if #keys > 2 and new_lines ~= lines then mark(keys[#keys - 1], keys[#keys], cart, {new_lines}) end
  return new_lines
end

-- A user's step returns this, and does nothing, until the client has finished the merge and says so
-- with its token.
local unfinished = stored[2] and not merge_is_ours and {stored[2], stored[3]}

local function add_or_refuse(added)
  local new_lines, rest = plus(added, most_lines, most_units)
  if rest == '' then return save(new_lines) end
  local product, excess = each_line(rest)()
  return redis.error_reply('CAP No room for ' .. excess .. " of '" .. product .. "': a cart holds at most "
    .. args[2] .. ' lines, of at most ' .. args[3] .. ' units each')
end
