-- slices and bytes
local s = 'hello' return s:sub(2), s:sub(-3, -2), s:sub(0), s:sub(4, 2), s:sub(-100, 100), s:sub(6), s:sub(2.9, 3.9), s:sub(2^40), s:sub(1, -2^40)
return ('abc'):byte(), ('abc'):byte(10), {('a\200c'):byte(1, -1)}, ('abc'):byte(0), ('abc'):byte(-10, 2)
return string.byte(('x'):rep(9000), 1, -1)
return string.char(), string.char(65, 0, 255, '66')
return string.char(256)
return ('aZ\233_'):upper(), ('aZ\201@['):lower(), ('abc'):reverse(), string.len(123), ('ab'):rep(3), ('x'):rep(-1), (''):rep(5), ('x'):rep(2^32+2)

-- arguments are blamed by the function's name
string.rep()
local again = string.rep again('x')
return ('x'):rep({})
local t = {f = string.rep} t:f()
return pcall(string.rep)
return string.dump(type)

-- format
return string.format('%d %5d %-5d| %05d %+d % d %.3d %i', 1700000000123, 42, 42, -42, 1, 1, 5, 3.9)
return string.format('%x %X %#x %o %#o %u %c%c %%', 255, 255, 255, 8, 8, 2^63, 72, 105)
return string.format('%f %.2f %.0f %.0f %10.3e %g %g %G %#g %.17g', 1.5, 2.675, 0.5, 1.5, 12345.678, 1e-5, 1e5, 1e-10, 1, 0.1)
return string.format('%f %5.1f %05f %E %+g', 1/0, -1/0, 1/0, 1/0, 1/0), string.format('%.99f', 1e308)
return string.format('%s %5s %-5s| %.2s %s %5s|%5c|%-5c|', 'a', 'b', 'c', 'xyz', 1.5, 'a\0b', 0, 0)
return string.format('%s', ('\0a'):rep(50)), string.format('%q', 'a\0\n\r"\\\1\200'), string.format('a\0%d', '7')
return string.format('%y', 1)
return string.format('%', 1)
return string.format('%d')
return string.format('%d', 'x')
return string.format('%s', {})
return string.format('%s', nil)
return string.format('%100d', 1)
return string.format('%.100f', 1)
return string.format('%------d', 1)

-- find and match
local s = 'hello world' return {s:find('o')}, {s:find('o', 6)}, {s:find('o', -3)}, {s:find('')}, {s:find('', 100)}, {s:find('.', 1, true)}, {s:find('(l+)(o)')}, {s:find('d')}
return ('a\0b'):find('\0b'), ('a\0b'):find('%z'), ('a\0b'):match('.\0x'), ('a)'):find('a)')
return ('key = value'):match('^(%w+)%s*=%s*(%w+)$')
return ('  trim  '):match('^%s*(.-)%s*$'), ('abc'):match('()b()'), ('a$b'):match('a$b'), ('a^'):match('a^')
return ('f(a(b)c)d'):match('%b()'), ('"a"b"'):match('%b""'), ('THE (quick) fox'):match('%f[%a]%l+'), ('abab'):match('(ab)%1')
return ('a-]'):match('[]-]+'), ('a^b'):match('[b^]+'), ('x]'):match('[^]]'), ('a-z'):match('[a%-z]+'), ('abc'):match('((a)(b))')
local t = {} for class in ('acdlpsuwxzACDLPSUWXZgq.'):gmatch('.') do local n = 0
    for c = 0, 255 do if string.char(c):find('%' .. class) then n = n+c+1 end end t[#t+1] = n end return t
return ('a'):rep(3000):find(('a?'):rep(3000)), #('a'):rep(300000):match('.-$')
return ('a'):find('[a')
return ('a'):find('a%')
return ('b'):find('a%')
return ('a'):find('(a')
return ('a'):match('a)')
return ('a'):find('%b')
return ('a'):find('%f')
return ('a'):find('%1')
return ('a'):find('(%1)')
return ('a'):find(('()'):rep(33))

-- gmatch and gsub
local t = {} for k, v in ('a=1, b=2'):gmatch('(%w)=(%w)') do t[k] = v end for w in ('ab c'):gfind('%a*') do t[#t+1] = w end return t
local t = {} for w in ('^a^a'):gmatch('^a') do t[#t+1] = w end return t
return {('hello'):gsub('l', 'L')}, {('hello'):gsub('', '-')}, {('hello'):gsub('l', '%0%1%%', 1)}, {('aaa'):gsub('^a', 1)}, {('a b'):gsub('%w*', 'x')}, {('a'):gsub('a', 'b', 0)}
return ('a=b'):gsub('(%w)=(%w)', '%2=%1'), ('abc'):gsub('()b', '%1'), ('a'):gsub('a', '%x%')
return ('$a $b $c'):gsub('%$(%w)', {a = 'one', b = false, d = 4})
return ('ab'):gsub('.', setmetatable({}, {__index = function(t, k) return k:upper() end}))
return ('1 2 3'):gsub('%d', function(d) if d ~= '2' then return d*1.5 end end)
return ('a'):gsub('a', '%2')
return ('a'):gsub('a', {a = {}})
return ('a'):gsub('a')
