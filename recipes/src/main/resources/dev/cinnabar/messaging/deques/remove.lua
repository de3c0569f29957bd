-- Removes the first element that equals a given one, and tells whether there was one.
-- args: the element, and how many to search.
--include deque.lua
local length = redis.call('LLEN', list)
if not redis.call('LPOS', list, args[1], 'MAXLEN', args[2]) then
  if length <= tonumber(args[2]) then return false end
  return redis.error_reply('TOOLONG The deque has ' .. digits(length)
    .. ' elements, but remove searches only the first ' .. args[2])
end
redis.call('LREM', list, 1, args[1])
-- The elements behind it keep their positions, so that no cursor skips one.
removed_one(length, true)
return true
