-- packing
return cmsgpack.pack(nil, true, false, 1.5, 0.1, 2^53, -2^63, 2^64, 1/0, type, cjson.null, {}, {[2] = 1}, {1, {a = 'b'}}, {1, nil, 3}, {[0] = 1})
local t = {} for _, bits in ipairs{5, 7, 8, 15, 16, 31, 32} do for d = -1, 1 do t[#t+1] = cmsgpack.pack(2^bits + d, -2^bits + d) end end return t
local t = {} for _, n in ipairs{0, 31, 32, 255, 256, 65535, 65536} do local s = cmsgpack.pack(('x'):rep(n)) t[#t+1] = s:sub(1, 6) .. #cmsgpack.unpack(s) end return t
local t = {} for _, n in ipairs{15, 16, 65536} do local a, m = {}, {} for i = 1, n do a[i] = 1 m[-i] = 1 end
    t[#t+1] = cmsgpack.pack(a):sub(1, 6) .. cmsgpack.pack(m):sub(1, 6) .. #cmsgpack.unpack(cmsgpack.pack(a)) .. cmsgpack.unpack(cmsgpack.pack(m))[-n] end return t
local t = {} t[1] = t return cmsgpack.pack(t)
return cmsgpack.pack()

-- unpacking
return cmsgpack.unpack(cmsgpack.pack(1, -1, 200, -200, 70000, -70000, 2^40, -2^40, 1.5, 0.1, 'a', nil, {1, {x = true}}))
return cmsgpack.unpack('\147\1\192\3'), cmsgpack.unpack('\207\255\255\255\255\255\255\255\255'), cmsgpack.unpack('')
return cmsgpack.unpack('\193')
return cmsgpack.unpack('\196\1a')
return cmsgpack.unpack('\146\1')
return cmsgpack.unpack('\221\127\255\255\255')
return cmsgpack.unpack('\219\127\255\255\255')
return cmsgpack.unpack('\129\192\1')
return #cmsgpack.unpack(('\145'):rep(3000) .. '\1')
return cmsgpack.unpack(('\145'):rep(9000) .. '\1')
return cmsgpack.unpack(('\1'):rep(9000))
return {cmsgpack.unpack_one('\1\2\3')}, {cmsgpack.unpack_one('\1\2\3', 2)}, {cmsgpack.unpack_one('\1\2\3', 3)}
return {cmsgpack.unpack_limit('\1\2\3', 2)}, {cmsgpack.unpack_limit('\1\2\3', 0, 1)}, {cmsgpack.unpack_limit('\1\2\3', 0)}, {cmsgpack.unpack_limit('\1\2\3', 9, 1)}
return cmsgpack.unpack_one('\1', 2)
return cmsgpack.unpack_one('\1', -1)
