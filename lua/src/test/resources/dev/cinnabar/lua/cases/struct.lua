-- packing
return struct.pack('>bBhHlLTi3I16xfdc2c0s!4bi', -1, 2, 3, 4, 5, 6, 7, 8, -9, 1, 2, 'abc', 'de', 'f', 1, 2)
return struct.pack('<h i !bd', 258, -2, 1, 0.5), struct.pack('L', 2^63), struct.pack('B', 300.7), struct.pack('s', 'a\0b'), struct.pack('')
return struct.pack('z')
return struct.pack('=i', 1)
return struct.pack('i33', 1)
return struct.pack('!3')
return struct.pack('i99999999999', 1)
return struct.pack('c5', 'a')
return struct.pack('i')
return struct.pack('ii', 1)
return struct.pack('i', 'x')

-- unpacking
local f = '>bBhHi3I3lLxfdc2s!bi' return struct.unpack(f, struct.pack(f, -1, 255, -2, 65535, -3, 2^23, -2^40, 2^63, 1.5, 0.1, 'ab', 'text', 1, 2))
return struct.unpack('dLc0', struct.pack('dLc0', 1.5, 3, 'abc')), struct.unpack('b', 'abc', 3)
return struct.unpack('i', 'a')
return struct.unpack('s', 'a')
return struct.unpack('c0', 'a')
return struct.unpack('bc0', '\9a')
return struct.unpack('b', 'a', 0)
return struct.unpack('b', 'a', 3)
return struct.unpack('b', 'a', -1)
return struct.unpack(('b'):rep(9000), ('a'):rep(9000))

-- sizes
return struct.size('bhilfdxc3'), struct.size('!bdbi3'), struct.size('!2bd'), struct.size('')
return struct.size('s')
return struct.size('c0')
