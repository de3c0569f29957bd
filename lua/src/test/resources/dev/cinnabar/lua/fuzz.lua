-- For each parser, inputs to start from and a function that uses one. An error is a refusal;
-- to return a string is to report a broken promise.
local function parts(input)
  return input:match('^([^\n]*)\n?([^\n]*)\n?(.*)$')
end

local sample = {1, -200, 70000, 2^40, 1.5, 'text', ('x'):rep(40), true, {}, {key = {false, 0.1}}}

return {
  Patterns = {
    seeds = {
      '(%w+)%s*=%s*(%b{})\nkey = {a{b}} k={}\n%2%1%0%%', '^[^%d-]-()[a-f%]]?.$\nhello]x\n%1',
      '%f[%a](%l*)(%u?)%1\nabAab cc\n', '(a*(.)%z*)+%p%c%x\naab\0+,\1f\n%3',
      '%5.2f %-8s %q %x %c %g %i %+e\n12\n3',
    },
    use = function(input)
      local pattern, subject, replacement = parts(input)
      pcall(string.format, pattern, subject, subject, pattern, replacement, replacement, -1, 2^63, 1/3)
      local first, last = subject:find(pattern, #replacement - 3)
      if first and (first < 1 or last > #subject) then return 'a match outside the subject' end
      subject:match(pattern)
      for _ in subject:gmatch(pattern) do end
      subject:gsub(pattern, replacement)
      subject:gsub(pattern, {a = 'b'})
      if subject:gsub(pattern, '%0') ~= subject then return 'replacing by itself changes it' end
    end,
  },
  Cjson = {
    seeds = {
      cjson.encode(sample), ' {"a" : [2.5e1, -0, null], "\\u00e9\\ud83d\\ude00\\n\\/": {}} ',
      '[0x1p4, +1, 01, -inf, nan, 1e400]', ('[{"a":'):rep(20),
    },
    use = function(input)
      local text = cjson.encode(cjson.decode(input))
      if not pcall(cjson.decode, text) then return 'it cannot read what it wrote' end
    end,
  },
  Cmsgpack = {
    seeds = {
      cmsgpack.pack(sample), cmsgpack.pack(nil, -2^40, ('x'):rep(300)), ('\145'):rep(30),
      '\221\127\255\255\255', '\223\0\0\0\1\1\2', '\219\255\255\255\255', '\220\0\1\202\0\0\0\0',
    },
    use = function(input)
      pcall(cmsgpack.unpack_one, input, #input % 5)
      pcall(cmsgpack.unpack_limit, input, 2, #input % 3)
      local read, problem = pcall(cmsgpack.unpack, cmsgpack.pack(cmsgpack.unpack(input)))
      -- As in Redis, pack writes nil for a table that is nested too deep, even if it is a key.
      if not read and not problem:find('index is nil') then return problem end
    end,
  },
  Struct = {
    seeds = {
      '>bBhHi3I16lLTxfd\n' .. ('\1\255'):rep(40) .. '\n1', '<!4bc2sBc0 i\n\1abtext\0\2xy12345678\n1',
      'dc0\n' .. struct.pack('d', 2^40) .. '\n1', 'c2147483647i\nab\n2147483647',
    },
    use = function(input)
      local format, data, offset = parts(input)
      local sized, size = pcall(struct.size, format)
      local packed, bytes = pcall(struct.pack, format, data, offset, 1, -1, 2^63, 0/0, 7, 8, 9, 10, 11, 12)
      if sized and packed and size ~= #bytes then return 'size and pack disagree' end
      struct.unpack(format, data, tonumber(offset))
    end,
  },
}
