-- One bounded step of the retention. keys: the stream. Returns how many events it dropped.
--include retention.lua
return trim((newest()))
