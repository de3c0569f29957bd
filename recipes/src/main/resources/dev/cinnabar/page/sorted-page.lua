-- keys: a sorted set. args: 'REV' or '', the least and the greatest score, the most members to
-- return and, after the first page, the score and name of the last one seen.
-- Returns members and scores in turn.
--include sorted.lua
return (sorted_page(keys[1], args[1] == 'REV', args[2], args[3], args[4], args[5], args[6]))
