local function positive(text) return tonumber(text) > 0 end
