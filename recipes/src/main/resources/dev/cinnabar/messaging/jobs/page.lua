-- keys: the jobs, one of the sets.
-- args: which scores ('ALL', 'DUE' or 'LATER'), the most jobs, and the last score and place seen.
-- Returns 1 if more follow, and then descriptions: fewer than asked for if they are large.
--include /dev/cinnabar/page/sorted.lua
--include describe.lua
local MOST_BYTES = 1048576
local least = args[1] == 'LATER' and digits(now_ms() + 1) or '-inf'
local most = args[1] == 'DUE' and digits(now_ms()) or '+inf'
local size = tonumber(args[2])
local members = sorted_page(keys[2], false, least, most, size + 1, args[3], args[4])

local reply, bytes = {0}, 0
for i = 1, #members, 2 do
  if #reply > size or bytes >= MOST_BYTES then
    reply[1] = 1
    break
  end
  local job = describe(keys[1], members[i], members[i + 1])
  reply[#reply + 1], bytes = job, bytes + #job[3] + #(job[4] or '')
end
return reply
