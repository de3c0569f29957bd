-- What every step of a leaderboard shares.
-- keys: the ranks, the entries and, if the board rolls, each member's oldest day.
-- args: 'high' or 'low' for which wins, the step's own and, if the board rolls, its first day.
--
-- A sorted set orders equal scores by name, so a member is ranked as STAMP:ID, where the stamp
-- counts the board's changes. That leaves all 53 bits to the score. A member's entry starts with
-- STAMP:SCORE, and so leads from its id to its rank.
local ranks, entries, oldest = keys[1], keys[2], keys[3]
local high_wins = args[1] == 'high'
local STAMPED = 16 -- The length of a stamp and its colon.
