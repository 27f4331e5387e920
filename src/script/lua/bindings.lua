-- An action's buttons, told apart by their device.

local catalog = require("catalog")
local host = require("host")

local bindings = {}

---@param button string
---@return boolean
function bindings.is_a_pads(button)
  return string.find(button, "^pad:") ~= nil
end

---Those on a pad, or the others.
---@param action string
---@param of_pad boolean
---@return string[]
function bindings.of(action, of_pad)
  local buttons = {}
  for _, button in ipairs(host.bindings(catalog.actions.ids[action])) do
    buttons[#buttons + 1] = bindings.is_a_pads(button) == of_pad and button or nil
  end
  return buttons
end

return bindings
