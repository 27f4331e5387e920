local controls = {}

---All or nothing, unlike `input.axis`, so that a stick runs and dashes as the keys do.
---@param negative hotcel.Action
---@param positive hotcel.Action
---@return integer
local function direction(negative, positive)
  return (input.down(positive) and 1 or 0) - (input.down(negative) and 1 or 0)
end

function controls.across()
  return direction("left", "right")
end

function controls.down()
  return direction("up", "down")
end

---Puts the player's own button in place of each `{action}`.
---@param hint string
---@return string
function controls.fill_in(hint)
  return (hint:gsub("{(%a+)}", input.label))
end

return controls
