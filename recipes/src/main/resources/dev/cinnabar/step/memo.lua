-- What a call leaves here is seen by those that travel with it, as nothing else runs between them.
local memo = {}
