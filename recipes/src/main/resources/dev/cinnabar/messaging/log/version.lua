-- keys: the stream. Returns the version of its newest event, or 0.
--include stream.lua
return (newest())
