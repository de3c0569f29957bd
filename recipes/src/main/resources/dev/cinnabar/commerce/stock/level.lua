-- args: a product. Returns its level, or nil if there are units to give back first.
--include ledger.lua
return redis.call('ZCOUNT', deadlines, '-inf', digits(now_ms())) == 0 and level(args[1])
