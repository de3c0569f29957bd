-- Each line that is not indented begins a case, which Redis and Cinnabar must run alike.

-- arithmetic and coercion
return 1+2, 7-10, 6*7, 1/3, 2^10, 2^-1, 7%3, -7%3, 7%-3, 5.5%2, -2^2, 2^3^2, (1+2)*3
local a, b = 7, 0 return a/b, -a/b, a%b ~= a%b, a%math.huge, 1^(0/0), (-1)^math.huge, b^b
return '10'+5, '0x10'*2, ' 3 '-1, -'2', 10 .. 20, '1e2'/4
local n = 0/0 local m = n+1 return m ~= m, n < 1, n >= 1, 1 <= n, n == n, -n ~= n
return 1e15 .. '', 1e14 .. '', 99999999999999 .. '', 0.1 .. '', 1700000000123456 .. '', 1e100 .. ''
return tostring(-0)
local zero = 0 return tostring(-0), tostring(-zero), tostring(zero*-1)
local x = 1 x = 'a' local y = x x = {} return y, type(x)
local x = 1 x = nil return x, not x
return 0xff, 0XA, 1e2, 1E+2, .5, 5., 3e-2, 0x1p4

-- comparison and logic
return 1<2, 2<=2, 3>4, 4>=4, 'a'<'b', 'a'<'B', ''<'a', 'a\0b'<'a\0c', 'z'<'\200', 1=='1', {}=={}
return nil and 1, false or 2, 1 and 2, nil or false, not nil, not 0, 1 and nil or 3, 1 or error()
local t = {} for _, v in ipairs{0, '', false} do t[#t+1] = v and 'yes' or 'no' end return t

-- assignment
local a, b, c = 1, 2 a, b, c = b, a return a, b, c
local t, i = {}, 1 i, t[i] = i+1, 20 return t, i
local t, i = {}, 1 t[i], i = 20, i+1 return t, i
local a a, a = 1, 2 return a
local log = {} local function f(x) log[#log+1] = x return x end local a, b = f(1), f(2), f(3) a = f(4), f(5) return a, b, log
local a, b = 0, 1 for i = 1, 50 do a, b = b, a+b end return a
local a = 1 local a, b = a+1, a return a, b
local t = {} t.a, t.b, t.c = (function() return 1, 2 end)() return t
do local a, b = 1, 2 end local c, d return c, d
local x = 1 local function f() x = 10 return 1 end return x + f(), x
local x = 'a' local function f() x = 'b' return 'c' end return x .. f(), x
local x = 1 local function f() x = 10 return 5 end return x < f()
local t = {1} local function f() t = {2} return 1 end return t[f()]
local t, i = {}, 1 local function f() i = 2 return 5 end t[i] = f() return t

-- loops
local t = {} for i = 10, 1, -3 do t[#t+1] = i end for i = 1, 0 do t[#t+1] = 'never' end return t
local t = {} for i = 0.1, 1, 0.2 do t[#t+1] = i end return t
local t = {} for i = 1, 3 do t[#t+1] = i i = 'changed' end return t
local t = {} for i = '1', '2' do t[i] = type(i) end return t
local n = 0 for i = 2, 1, 0 do n = n+1 if n > 5 then break end end return n
local i = 0 repeat local done = i > 2 i = i+1 until done return i
local n = 0 while true do for i = 1, 9 do if i > 2 then break end n = n+1 end if n > 7 then break end end return n
local t = {} for a, b, c in function(s, i) if i < s then return i+1, i*2 end end, 3, 0 do t[a] = {b, c} end return t
local t = {} for k, v, extra in pairs{5, 6, x=1} do k = tostring(k) t[#t+1] = {k, v, extra} end return t
local t = {} for i, v in ipairs{1, 2, nil, 4} do i = i*2 t[#t+1] = i+v end return t
local t = {a=1, b=2, c=3, 4, 5} for k in pairs(t) do t[k] = nil end return next(t)
local t = {1} for i, v in ipairs(t) do if i < 5 then t[i+1] = v*2 end end return t
for k, v in next, {10, 20, 30}, 1 do return k, v end
for k in setmetatable({}, {__call = function(self, s, c) if not c then return 'called' end end}) do return k end

-- closures
local fs = {} for i = 1, 3 do fs[i] = function() i = i+1 return i end end return fs[1](), fs[1](), fs[2]()
local fs = {} for k, v in ipairs{7, 8} do fs[k] = function() return k+v end end return fs[1](), fs[2]()
local fs, i = {}, 0 repeat local j = i i = i+1 fs[i] = function() return j end until j > 0 return fs[1](), fs[2]()
local function counter(n) return function() n = n+1 return n end, function() return n end end local up, see = counter(5) up() up() return see()
local a = 1 return (function() return (function() a = a+1 return a end)() end)(), a
local t = {a = {}} function t.a.f(x) return x end function t.a:m(x) return self == t.a, x end return t.a.f(1), t.a:m(2)

-- variables that closures copy or share
local a = 1 local function f() return function() return a end end local g = f() a = 2 return g()
local a = 1 local function get() return a end local function set() return function() a = 5 end end set()() return get(), a
local f local function g() return f() end function f() return 3 end return g()
local a, b = 1, 2 local function f() return a, b end a, b = b, a return f()
local t = {} for i = 1, 3 do local j = i * 2 t[i] = function() return i + j end end return t[1](), t[3]()
local t = {} for i, v in ipairs({5, 6}) do t[i] = function() v = v + i return v end end return t[1](), t[1](), t[2]()
local function f(n, ...) return function() return n, arg.n end end return f(1, 2, 3)()
local n = 0/0 local s = '1' + 0 local function f() return n ~= n, s end return f()

-- functions that nothing uses
local n = 1 local function a() n = n + 1 end local function b() a() end n = n + 10 return n
local n = 1 local function a() n = n + 1 end local function b() a() end local function c() a() end c() return n
local function a() return 1 end local function a() return 2 end return a()
local n = 1 local function outer() local function unused() n = 2 end return n end return outer()
local a, b = function() end return b

-- variables of a generic for
local s = '' for a, b, c in pairs({7}) do s = s .. a .. b .. tostring(c) end return s
local s = 0 for _ in ipairs({7, 8}) do s = s + 1 end return s
local s = '' for i, v in ipairs({1, '2', 0/0, 4}) do i = i .. 'x' s = s .. i .. tostring(v + 1 > 2) end return s
local function ipairs() return next, {a = '4'} end for k, v in ipairs() do return k, v * 2, v end

-- long lists of numbers
local t = {} for i = 1, 100 do t[i] = i / 4 end return t, #t, table.concat(t, ' ', 30, 35), unpack(t, 60, 70)
local t = {} for i = 1, 70 do t[i] = -i end t[20] = 'x' t[21] = t[22] * 2 t[40] = 0/0 t[41] = nil t[50] = 0 * -t[1] return t[40] ~= t[40], t[41], t[20], t[21], t[22], t[50], #t
local t, s = {}, 0 for i = 1, 70 do t[i] = i * 1.5 end for i, v in ipairs(t) do s = s + i * v end for _, v in pairs(t) do s = s + v end return s
local t = {} for i = 1, 70 do t[i] = i * 37 % 71 end table.sort(t) table.remove(t, 20) table.insert(t, 40, 0.5) return cjson.encode(t), cmsgpack.pack(t)
local t = {} for i = 1, 64 do t[i] = i + 0.5 end for i = 1, 60 do t[i] = nil end t.x = 1 return t
local t, u = {}, {} for i = 1, 50 do t[i] = i + 0.5 end for i = 1, 50 do u[i] = t[51 - i] t[i] = t[i] + 1 end return t, u

-- several values
local function f() return 1, 2, 3 end return f(), (f()), {f(), f()}, {f(), nil}, f()
local function f(a, b, ...) return select('#', ...), a, b, ... end return {f()}, {f(1, 2, 3, nil)}
local function f(...) local a, b = ... return a, b, (...) end return f(7)
local function f(a, ...) return arg end return f(1), f(1, 2, nil, 4)
local function f(...) local a = ... return arg end return f(1)
local function none() end return select('#', none()), select('#', (none())), select('#', none(), none())
local function f(a, b) return a, b end return f(1, 2, 3), f(unpack{4}), f(5, unpack{6, 7})
local o = {} function o.m() return 1 end function o:v(...) return ... end return o:m(2), o:v(3, 4), o:v'x', o:v{}
return select('#', ...), ...

-- tail calls and recursion
local function f(n) if n == 0 then return 'done' end return f(n-1) end return f(100000)
local function f(n, ...) if n == 0 then return ... end return f(n-1, ...) end return f(50000, 1, 2)
local function f(n) if n == 0 then return 0 end return f(n-1) + 1 end return f(16000)
local function f() return f() + 1 end return f()
local function f() local ok, e = pcall(f) return e end return f()
local t = setmetatable({}, {__index = function(t, k) return t[k] end}) return t.x

-- tables
return {1, 2; x = 1, [10] = 'ten', 3,}, {[1] = 'a', 'b'}, {'b', [1] = 'a'}, {[2] = 'a', 'b'}
return #{1, 2, nil, 4}, #{nil, nil, 3}, #{1, nil}, #{nil}, #{n = 1}, #{[1] = 1, [2] = 2, [4] = 4}
return #{1,2,3,4,5,6,7,8,9,nil,11,12,13,14,15,nil,17}, #{unpack({1, nil, 3}, 1, 3)}
return {a = 1, b = 2, c = 3, name = 4, id = 5, [1.5] = 6, [true] = 7, [false] = 8, [-1] = 9, [0] = 10}
local t = {} t[1.0] = 'a' t['1'] = 'b' t[2^53] = 'c' t[-0.0] = 'd' return t[1], t['1'], t[2^53], t[0], t[0/0], t[nil]
local t = {} for i = 0, 40 do t[2^i] = i end return #t
local function get(t) return t.x end return get{x=1}, get{y=1, x=2}, get{y=3}, get{a=1, b=2, c=3, x=4}, get{}

-- metamethods
local mt = {} for _, e in ipairs{'add', 'sub', 'mul', 'div', 'mod', 'pow', 'unm', 'concat'} do
    mt['__' .. e] = function(a, b) return e .. type(a) .. type(b) end end
    local v = setmetatable({}, mt) return v+1, 1-v, v*v, '2'/v, v%'x', v^2, -v, v..1, 'a'..'b'..v, v..'a'..'b'
local base = {x = 1} local t = setmetatable({}, {__index = setmetatable({}, {__index = base})}) return t.x, t.y, rawget(t, 'x')
local t = setmetatable({}, {__index = function(t, k) return k, 2 end}) return t.a, t[1], t[nil]
local log = {} local t = setmetatable({a = 1, 5}, {__newindex = log}) t.a = 2 t.b = 3 t[1] = nil t[1] = 6 return t, log
local t = setmetatable({}, {__newindex = function(t, k, v) rawset(t, k, v*2) end}) t.a = 1 t.a = t.a+1 return t
local t = setmetatable({}, {__call = function(self, ...) return select('#', ...), ... end}) return t(1, 2), pcall(t)
local mt = {__eq = function() return 1 end} local a, b, c = setmetatable({}, mt), setmetatable({}, mt), setmetatable({}, {__eq = function() return true end}) return a == b, a ~= b, a == c, a == 1
local mt = {__lt = function(a, b) return a[1] < b[1] end} local a, b = setmetatable({1}, mt), setmetatable({2}, mt) return a < b, a > b, a <= b, a >= b
local mt = {__le = function() return nil end} local a = setmetatable({}, mt) return a <= a, pcall(function() return a < a end)
return #setmetatable({1}, {__len = function() return 5 end})
local t = setmetatable({}, {}) getmetatable(t).__index = t return t.x
local t = setmetatable({}, {}) getmetatable(t).__newindex = t t.x = 1
return setmetatable({}, {__index = 5}).x
return ('x'):rep(2), #'abc', ('x').len == string.len, ('x').nope, getmetatable('').__index == string

-- strings and comments
return '\a\b\f\n\r\t\v\\\"\'\65\0651\q', "\255", [[a\n]], [==[]]]=]]==]
return [[
    first]], 'a\
    b' --[[ skipped ]] , 1 --[==[ ]] ]==] --[ rest

-- errors name the variable
local t = {} return t.a.b
local t = {} return t[1].b
local t, k = {}, 'a' return t[k].b
local t = {} return (t.a).b
local t = {} return (t.a or t.b).c
local t = {} t.a.b = 1
local t = {} t.a.b, t.c = 1, 2
local t t[1] = 1
local u return (function() return u.x end)()
local t = {} t:m()
local t t:m()
local t = {} t.f()
local f f()
return _VERSION()
return (function() end)()()
local s = 'x' return s + 1
local s = {} return 1 * s
local s = {} return '1' - s
local s = 'x' return -s
local n return #n
local t = {} return 'a' .. t .. 'b'
local a, b return a .. b
local t = {} return 'a' .. 'b' .. t.x
return 1 < 'a'
return {} <= {}
return 1 > nil
return 'a' < coroutine.create(function() end)
local t = {} t[nil] = 1
local t = {} t[0/0] = 1
return {[nil] = 1}
for i = 'a', 2 do end
for i = 1, {} do end
for i = 1, 2, false do end
for k in 5 do end
for k in string.rep do end
local s = 'x' s.y = 1
x = 1
string.x = 1
function f() end

-- errors name the line
local t = {}
    local x = 1
    return t.a.b
local t = {}
    return 1 +
    t
    + 2
local t = {}
    return t.a.b
    + 1
local t = {}
    return type(
    t.a.b
    )
local t = {}
    return {
    t.a.b
    ,
    1}
local t = {}
    return t
    :nothing(
    1)
local t = {}
    return 'a' ..
    t ..
    'b'
local t
    function t.f()
    end
local t
    t.x = {
    }
for i = 1,
    {}
    do end
for k in
    5
    do end
error(
    'here'
    )
local function f() error('up', 2) end
    f()
local function f() error('up', 2) end
    local function g() return f() end
    g()
local function f() error('up', 3) end
    local function g() return f() end
    g()

-- syntax errors
return 1 +
x = = 1
if x then
if x then
    y = 1
    else
return {1, 2
return (1
f(
local 1
local function
for x do end
for x = 1 do end
while true end
repeat
break
while true do local f = function() break end end
while true do break x = 1 end
return 1 x = 2
x
x.y
(x) = 1
(1) = 1
f() = 1
x, f() = 1
x:y
goto x
;
local a;;
function f(a,) end
function f(..., a) end
function f() return ... end
function a:b.c() end
return 'abc
return 'abc
    def'
return "\400"
return [[abc
return [=abc
--[[ never closed
return 1..2
return 3x
return 0x
return 1e+
return a ~ b
return @
return 1 'x'
return 1 [==[x]==]
f
    (1)
return loadstring('return \1')
return loadstring('return 1\r\n\n\r+\r\r+')
return loadstring('return ' .. string.rep('(', 300) .. '1' .. string.rep(')', 300), '=deep')
return loadstring(string.rep('do ', 300), '=deep')
return loadstring(string.rep('local a ', 201), '=many')
return loadstring('return function() ' .. string.rep('local a ', 201) .. ' end', '=many')
local a, b = {}, {} for i = 1, 61 do a[i] = 'v' .. i end a = table.concat(a, ',') return loadstring('local ' .. a .. ' return function() return ' .. a .. ' end', '=many')
return loadstring('return type(' .. string.rep('1,', 300) .. '1)', '=many') == nil

-- long but flat source
return loadstring('local a = 1 return a' .. string.rep(' + a', 3000))()
return loadstring('local a return a' .. string.rep(' or a', 20000) .. ' or 1')()
return #loadstring('return {' .. string.rep('1,', 20000) .. '}')()
return loadstring('local a if a then ' .. string.rep('elseif a then ', 2000) .. 'else return 1 end')()
