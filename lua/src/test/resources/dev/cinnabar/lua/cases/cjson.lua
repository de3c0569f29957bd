-- encoding
return cjson.encode({1, 2, nil, 4, {}, {a = '/\0\127\200"\\\n\t\b\f\r'}, 1.5, 1e15, 123456789012345678, true, cjson.null})
return cjson.encode({id = 1, name = 'x', tags = {'a'}, nested = {deep = false}, [5] = 1, [1.5] = 2}), cjson.encode(nil), cjson.encode({[0] = 1}), cjson.encode({[10] = 1})
return cjson.encode({[11] = 1})
return cjson.encode({[true] = 2})
return cjson.encode({0/0})
return cjson.encode({[1/0] = 1, a = 1})
return cjson.encode(type)
return cjson.encode()
return cjson.encode(1, 2)
local t = {} t[1] = t return cjson.encode(t)

-- decoding
return cjson.decode(' {"a" : [1, 2.5e1, -0, true, false, null], "b": {}, "a2": "", "b": [], "key": "v"} '), cjson.decode(12)
return cjson.decode('"\\u00e9\\u20AC\\ud83d\\ude00\\u0000\\/\\b\\"\t\200"')
return cjson.decode('[0x10, +1, 01, 1., -.5, -inf, Infinity, nan]'), cjson.decode('[1]\0 rest')
return #cjson.decode(('['):rep(1000) .. (']'):rep(1000))
return cjson.decode(('['):rep(1001))
return cjson.decode(('{"a":'):rep(1001))
local t = {} for _, text in ipairs{'', '{"a":}', '{"a" 1}', '{1}', '[1 2]', '[1,]', '{"a":1,}', '{"a":1 "b"}', '1 x', '1 ,', '"a', '"a\\x"',
    '"a\\ud800"', '"\\udc00"', '"\\ud800\\u0041"', '"\\u12"', '"\\', '1\0', '-', '+', 'tru', 'True', '[1 null]', '[1:', '[1{', '[1}', '[]]', '1e', '.5', 'nul'} do
    t[#t+1] = select(2, pcall(cjson.decode, text)) end return t
return cjson.decode({})
return cjson.decode()

-- settings
local j = cjson.new() return j.encode_max_depth(), j.decode_max_depth(), j.encode_number_precision(), j.encode_keep_buffer(), j.encode_invalid_numbers(), j.decode_invalid_numbers(), j.encode_sparse_array()
local j = cjson.new() j.encode_sparse_array(true) return j.encode({[20] = 1}), pcall(cjson.encode, {[20] = 1})
local j = cjson.new() return {j.encode_sparse_array(nil, 0, 3)}, j.encode({[12] = 1})
local j = cjson.new() j.encode_number_precision(3) return j.encode({math.pi, 12345, 999})
local j = cjson.new() j.encode_invalid_numbers(true) return j.encode({0/0, 1/0, -1/0}), j.encode_invalid_numbers('null'), j.encode(1/0), j.encode_keep_buffer('off')
local j = cjson.new() j.decode_invalid_numbers(false) local t = {} for _, text in ipairs{'01', '+1', 'nan', '-inf', '0x1', '1.', '-0'} do t[#t+1] = select(2, pcall(j.decode, text)) end return t
local j = cjson.new() j.encode_max_depth(1) j.decode_max_depth(1) return j.encode({}), select(2, pcall(j.encode, {{}})), pcall(j.decode, '[ []]')
cjson.new().encode_number_precision(15)
cjson.new().encode_max_depth(0)
cjson.new().encode_max_depth(1, 2)
cjson.new().encode_sparse_array(true, -1)
cjson.new().encode_keep_buffer('x')
