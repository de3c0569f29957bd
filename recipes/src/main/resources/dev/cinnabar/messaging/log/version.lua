-- keys: the stream. Returns the version of its newest event, or 0.
--include newest.lua
return (newest())
