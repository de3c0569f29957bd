-- keys: a user's history. args: an item.
--include /dev/cinnabar/step/expiring.lua
return live_until(keys[1], args[1]) ~= nil
