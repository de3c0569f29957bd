-- Own args: the least and the greatest score, the most members to return, and the score and name
-- of the last one seen, or two ''. Returns the first one's rank from 0, then names and scores.
--include read.lua
--include /dev/cinnabar/page/sorted.lua
local members, first = sorted_page(ranks, high_wins, args[2], args[3], args[4], args[5], args[6] ~= '' and args[6])
return {first, members}
