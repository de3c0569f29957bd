-- keys: the stream. Returns each group's name, and how many kept events it has not yet read.
--include stream.lua
local last = newest()
local trimmed = (first_from(0) or last + 1) - 1
local unread = {}
for _, group in ipairs(groups()) do
  unread[#unread + 1] = group.name
  unread[#unread + 1] = last - math.max(group.read, trimmed)
end
return unread
