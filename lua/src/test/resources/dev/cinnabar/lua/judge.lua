-- Runs the source in ARGV[1] and describes all that came of it, with tables in the order of pairs.
local function show(value, depth)
  local kind = type(value)
  if kind == 'string' then return '"' .. value .. '"' end
  if kind == 'number' then return string.format('%.17g', value) end
  if kind == 'nil' or kind == 'boolean' or value == cjson.null then return tostring(value) end
  if kind ~= 'table' or depth > 6 then return kind end
  local parts = {}
  for key, item in next, value do
    parts[#parts + 1] = show(key, depth + 1) .. '=' .. show(item, depth + 1)
  end
  return '{' .. table.concat(parts, ' ') .. '}'
end

local function showAll(...)
  local parts = {...}
  for i = 1, select('#', ...) do parts[i] = show(parts[i], 1) end
  return table.concat(parts, ', ')
end

local chunk, problem = loadstring(ARGV[1], '@case')
if not chunk then return 'syntax: ' .. problem end
return showAll(pcall(chunk))
