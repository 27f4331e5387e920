local text = {}

---Centred, with a shadow.
---@param words string
---@param x number
---@param y number
---@param color hotcel.Color
---@param scale? number
function text.center(words, x, y, color, scale)
  draw.text(words, x, y, { align = "center", color = color, scale = scale, shadow = data.colors.shadow })
end

---@param action hotcel.Action
---@return string?
local function button_name(action)
  for _, button in ipairs(input.bindings(action)) do
    local pad_button = button:match("^pad:(.*)")
    if (pad_button ~= nil) == input.has_pad() then
      return (pad_button or button):upper()
    end
  end
end

---Puts the player's own button in place of each `{action}`.
---@param hint string
---@return string
function text.fill_in(hint)
  return (hint:gsub("{(%a+)}", button_name))
end

return text
