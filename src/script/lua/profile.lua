-- Where a tick's time goes.

local host = require("host")

local profile = {}

local is_timing = false

---@param times boolean
function profile.switch(times)
  is_timing = times
end

---The time since the last lap was this script's.
---@param script string
function profile.lap(script)
  if is_timing then
    host.lap(script)
  end
end

return profile
