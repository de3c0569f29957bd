-- keys: the holders. Returns how many of their leases have not lapsed.
return redis.call('ZCOUNT', keys[1], '(' .. digits(now_ms()), '+inf')
