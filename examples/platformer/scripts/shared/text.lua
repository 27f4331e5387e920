local text = {}

---Centred, with a shadow.
---@param words string
---@param x number
---@param y number
---@param color hotcel.Color
---@param scale? number
function text.center(words, x, y, color, scale)
  draw.text(words, x, y, { align = "center", color = color, scale = scale, shadow = data.colors.night })
end

---@param seconds number
---@return string
function text.clock(seconds)
  local hundredths = math.floor(seconds * 100 + 0.5)
  return ("%d:%05.2f"):format(math.floor(hundredths / 6000), hundredths % 6000 / 100)
end

return text
