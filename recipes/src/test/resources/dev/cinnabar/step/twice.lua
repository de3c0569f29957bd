--include ../kit/positive.lua
--include /dev/cinnabar/kit/positive.lua
return positive(args[1])
