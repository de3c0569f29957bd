-- the libraries' contents
local names = {} for _, library in ipairs{'string', 'table', 'math', 'coroutine', 'bit', 'struct', 'cjson'} do
    for name, value in pairs(_G[library]) do names[#names+1] = library .. '.' .. name .. ':' .. type(value) end end
    table.sort(names) return table.concat(names, ' ')
local names = {} for name, value in pairs(_G) do
    if type(value) == 'function' and name ~= '__redis__err__handler' then names[#names+1] = name end end
    table.sort(names) return table.concat(names, ' '), _VERSION, _G._G == _G

-- assert, error, pcall and xpcall
return assert(1, 2, 3)
assert(false)
assert(nil, 'why')
assert(false, 12)
assert(false, {})
assert()
error('plain', 0)
error(12)
error(12, 0)
return xpcall(function() error({code = 1}) end, function(e) return e.code end)
error(true)
return pcall(error, 'x', 2)
return pcall(5)
return xpcall(function() return 1, 2 end, error)
return xpcall(function() error('x') end, function(e) return e .. '!', 2 end)
return xpcall(error, error)
return xpcall(error, nil)
return xpcall(error)
local n = 0 return xpcall(error, function(e) n = n+1 if n < 3 then error(n, 0) end return e end)

-- select, unpack and next
return select(2, 1, 2, 3), select(-1, 1, 2, 3), select('#'), select('#', nil, nil), select(9, 1)
return select(0)
return select(-3, 1)
return select('x')
return unpack({1, 2, 3}, 2), unpack({1, 2, 3}, -1, 1)
return unpack({}, 5, 4)
return select('#', unpack({}, 1, 7997))
return unpack({}, 1, 7998)
return unpack({}, 1, 2^31-1)
return unpack()
return next({}), next({5}), next({5}, 1), next({a = 1})
return next({}, 1)
return pairs()
return ipairs(nil)
local f, t, i = ipairs{7} return i, select('#', f(t, 1)), f(t, 0)

-- conversions
return tonumber('10'), tonumber(' 0x1F '), tonumber('1e1'), tonumber(''), tonumber('1 2'), tonumber({}), tonumber(nil), tonumber('1d'), tonumber('1f')
return tonumber('inf'), tonumber('-Infinity'), tonumber('nan'), tonumber('-nan(x)'), tonumber('infi'), tonumber('1\0002'), tonumber('\0'), tonumber('0x.8p1'), tonumber('1e999')
return tonumber('ff', 16), tonumber('0xff', 16), tonumber('zz', 36), tonumber('8', 8), tonumber(' 11 ', 2), tonumber('-1', 2), tonumber(11, 2), tonumber('1.5', 10), tonumber('1.5', 11), tonumber(('f'):rep(20), 16)
return tonumber('1', 99)
return tonumber()
return tostring(nil), tostring(true), tostring(1.5), tostring('a'), tostring(-1/0), tostring({}):match('^table: 0x%x+$') ~= nil
return tostring(setmetatable({}, {__tostring = function() return 5 end}))
return tostring()
return type(nil), type(type), type(cjson.null), type(2), type('')
return type()

-- raw access and metatables
return rawequal('a', 'a'), rawequal({}, {}), rawget({5}, 1), rawset({}, 1, 2)
rawset({}, nil, 1)
rawset({}, 1)
rawset(_G, 'x', 1)
setmetatable(string, {})
setmetatable({}, 1)
setmetatable({})
setmetatable(1, {})
local t = setmetatable({}, {__metatable = 'locked'}) return getmetatable(t), pcall(setmetatable, t, {})
return getmetatable({}), getmetatable(1), getmetatable(setmetatable(setmetatable({}, {}), nil))
return newproxy({})

-- loading and environments
return loadstring('return 1, ...')(2)
return loadstring('error("x")', 'named')()
return loadstring('error("x")', '=' .. ('n'):rep(100))()
return loadstring('error("x")', '@' .. ('n'):rep(100))()
return loadstring('error("x") --' .. ('n'):rep(100))()
return loadstring('x x --' .. ('n'):rep(100))
return loadstring('local a\nerror("x")')()
return loadstring('\27Lua')
local parts, i = {'return ', 4, '2'}, 0 return load(function() i = i+1 return parts[i] end)()
return load(function() return {} end)
return load(function() error('no', 0) end)
return load('return 1')
local env = {x = 1} local f = setfenv(function() y = x return function() return y end end, env) return f()(), env, getfenv(f) == env
local function f() setfenv(1, {x = 5}) return x end return f(), getfenv() == _G, getfenv(0) == _G, getfenv(type) == _G
local function f() setfenv(2, {x = 6}) end local function g() f() return x end return g()
return setfenv(type, {})
return getfenv(50)
return getfenv(-1)
local function f() return getfenv(2) end local function g() return f() end return g()
return collectgarbage(), type(collectgarbage('count')), type(gcinfo()), type(collectgarbage('step'))
return collectgarbage('setpause', 150), collectgarbage('setpause', 200)
return collectgarbage('what')

-- coroutines
local c = coroutine.create(function(a, b) local x, y = coroutine.yield(a+b) return x, y, coroutine.yield() end)
    return {coroutine.resume(c, 1, 2)}, coroutine.status(c), {coroutine.resume(c, 3)}, {coroutine.resume(c, 4, 5)}, coroutine.status(c), coroutine.resume(c)
local t = {} for v in coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i) end end) do t[#t+1] = v end return t
local outer outer = coroutine.create(function()
    return coroutine.status(outer), coroutine.running() == outer, {coroutine.resume(outer)},
    coroutine.wrap(function() return coroutine.status(outer), coroutine.resume(outer) end)() end)
    return coroutine.running(), coroutine.resume(outer)
local c = coroutine.create(function() error({1}) end) return coroutine.status(c), {coroutine.resume(c)}, coroutine.status(c)
coroutine.wrap(function() error('x') end)()
local f = coroutine.wrap(function() end) f() f()
return coroutine.wrap(function() return pcall(coroutine.yield, 1) end)()
return coroutine.wrap(function() for x in function() coroutine.yield() end do end end)()
return coroutine.wrap(function() return setmetatable({}, {__index = function() coroutine.yield() end}).x end)()
local f = coroutine.wrap(function() coroutine.yield(1) coroutine.yield(2) return 3 end) return f(), select(2, pcall(f)), f()
local function deep(n) if n == 0 then return coroutine.yield('bottom') end return deep(n-1) + 1 end local f = coroutine.wrap(deep) return f(500), f(0)
local n = 0 for i = 1, 600 do n = n + coroutine.wrap(function() coroutine.yield(1) end)() end return n
coroutine.yield()
coroutine.create(type)
coroutine.resume(1)
