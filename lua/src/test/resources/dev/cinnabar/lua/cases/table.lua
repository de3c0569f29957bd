-- insert and remove
local t = {} table.insert(t, 'a') table.insert(t, 1, 'b') table.insert(t, 2, 'c') table.insert(t, 7, 'd') table.insert(t, nil) return t
local t = {1, 2} table.insert(t, -1, 'x') return t
table.insert({}, 1, 2, 3)
table.insert({})
table.insert(nil, 1)
table.insert(string, 1)
local t = {1, 2, 3, 4} return table.remove(t), table.remove(t, 1), select('#', table.remove(t, 9)), select('#', table.remove({})), t

-- concat and the rest
return table.concat({}), table.concat({1, 'a', 2.5}, ', '), table.concat({1, 2, 3}, 0, 2), table.concat({1, 2, 3}, '', 3, 2)
return table.concat({1, {}})
return table.concat({1}, '', 1, 2)
return table.getn{1, 2}, table.maxn{1, [7.5] = 1, x = 1}, table.maxn{[-1] = 1}
return table.foreach({a = 1}, function(k, v) return k .. v end), table.foreachi({5, 6}, function(i, v) if i == 2 then return v end end), table.foreach({}, type)
table.setn({}, 1)

-- sort
local t = {3, 1, 2, 5, 4, 1} table.sort(t) return t
local t = {'b', 'A', 'a', ''} table.sort(t, function(a, b) return a > b end) return t
table.sort({1, 'a'})
table.sort({{}, {}})
table.sort({1, 2}, 1)
table.sort({3, 1, 2, 4, 5}, function() return true end)
table.sort({1, 1, 1, 1, 1}, function(a, b) return a <= b end)
