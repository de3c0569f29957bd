-- exact functions
return math.floor(-1.5), math.ceil(-0.5), math.abs(-3), math.floor('2.5'), math.sqrt(2), math.pi, math.huge, math.pow(2, 0.5), math.floor(2^60)
return math.fmod(7, -3), math.fmod(-7, 3), math.mod(5.5, 2), {math.modf(-3.25)}, {math.modf(1/0)}, {math.modf(-2)}
return {math.frexp(8)}, {math.frexp(0)}, {math.frexp(-5e-324)}, math.ldexp(1, 10), math.ldexp(1, -1074), math.deg(1), math.rad(33)
return math.max(1, 5, 3), math.min(2, '1'), math.max(1, 0/0)
return math.max()
return math.floor('x')

-- other functions, to the digits that Lua prints
local t = {} for _, name in ipairs{'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'sinh', 'cosh', 'tanh', 'exp', 'log', 'log10'} do
    t[#t+1] = math[name](0.3) .. ' ' .. math[name](1) end return t, math.atan2(1, -2) .. '', math.log(0), math.log10(1000)

-- random numbers
local t = {} for _, seed in ipairs{0, 1, 42, -7, 2^31-1, 1700000000123} do math.randomseed(seed)
    t[#t+1] = {math.random(), math.random(100), math.random(-5, 5), math.random(1, 2^31-1)} end return t
math.random(0)
math.random(2, 1)
math.random(1, 2, 3)
math.randomseed()

-- bit
return bit.tobit(2^32+5), bit.tobit(2^31), bit.tobit(1.5), bit.tobit(2.5), bit.tobit('7'), bit.tobit(2^53+2), bit.bnot(0), bit.bswap(0x12345678)
return bit.band(0xff, 0x3c, 0xf), bit.bor(1, 2, 4), bit.bxor(5, 3), bit.band(-1)
return bit.lshift(1, 31), bit.lshift(1, 33), bit.rshift(-1, 28), bit.arshift(-256, 4), bit.rol(0x80000001, 1), bit.ror(1, 1), bit.rol(5, 0)
return bit.tohex(255), bit.tohex(-1, -4), bit.tohex(1, 0), bit.tohex(1, 20), bit.tohex(0x1234, 2)
return bit.band()
return bit.bor(1, {}, 'x')
