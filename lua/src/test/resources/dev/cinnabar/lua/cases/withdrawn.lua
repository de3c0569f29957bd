-- Security patches to Redis (Debian's 7.0.15 has them) withdraw getfenv, setfenv and newproxy, and
-- let long brackets nest. So each case states what Redis 7.4.1 answers, which stands in for theirs.

-- what patched servers lack
local p = newproxy(true) getmetatable(p).__len = function() return 5 end return #p, #newproxy(p), type(p), getmetatable(newproxy())
    --> true, 5, 5, "userdata", nil
return [[a[[b]]
    --> syntax: case:1: nesting of [[...]] is deprecated near '['
local names = {} for name, value in pairs(_G) do
    if type(value) == 'function' and name ~= '__redis__err__handler' then names[#names+1] = name end end
    table.sort(names) return table.concat(names, ' '), _VERSION, _G._G == _G
    --> true, "assert collectgarbage error gcinfo getfenv getmetatable ipairs load loadstring newproxy next pairs pcall rawequal rawget rawset select setfenv setmetatable tonumber tostring type unpack xpcall", "Lua 5.1", true
return newproxy({})
    --> false, "case:1: bad argument #1 to 'newproxy' (boolean or proxy expected)"
local env = {x = 1} local f = setfenv(function() y = x return function() return y end end, env) return f()(), env, getfenv(f) == env
    --> true, 1, {"y"=1 "x"=1}, true
local function f() setfenv(1, {x = 5}) return x end return f(), getfenv() == _G, getfenv(0) == _G, getfenv(type) == _G
    --> true, 5, true, true, true
local function f() setfenv(2, {x = 6}) end local function g() f() return x end return g()
    --> true, 6
return setfenv(type, {})
    --> false, "case:1: 'setfenv' cannot change environment of given object"
return getfenv(50)
    --> false, "case:1: bad argument #1 to 'getfenv' (invalid level)"
return getfenv(-1)
    --> false, "case:1: bad argument #1 to 'getfenv' (level must be non-negative)"
local function f() return getfenv(2) end local function g() return f() end return g()
    --> false, "case:1: no function environment for tail call at level 2"
return cjson.encode(newproxy())
    --> false, "case:1: Cannot serialise userdata: type not supported"
