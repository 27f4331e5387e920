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

---Puts the player's own button in place of each `{action}`.
---@param hint string
---@return string
function text.fill_in(hint)
  return (hint:gsub("{(%a+)}", input.label))
end

return text
