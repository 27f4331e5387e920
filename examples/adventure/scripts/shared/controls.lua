-- Names the player's buttons, so that hints stay true after rebinding and on a pad.

local controls = {}

---@param action hotcel.Action
---@return string
local function button_name(action)
  for _, button in ipairs(input.bindings(action)) do
    if (button:find("^pad:") ~= nil) == input.has_pad() then
      local has_phrase, phrase = pcall(tr, "buttons." .. button)
      return has_phrase and phrase or button:upper()
    end
  end
  return "?"
end

---@return table<string, string|number> values For `tr`.
function controls.names()
  return { use = button_name("use"), attack = button_name("attack"), bag = button_name("bag") }
end

return controls
