local colors = data.colors

local ui = {}

---Text with a shadow, to be readable over anything.
---@param words string
---@param x number
---@param y number
---@param options hotcel.TextOptions
function ui.text(words, x, y, options)
  local shadow = { align = options.align, scale = options.scale, alpha = options.alpha, color = colors.night }
  draw.text(words, x + 1, y + 1, shadow)
  draw.text(words, x, y, options)
end

---@param words string
---@param x number
---@param y number
---@param color hotcel.Color
---@param scale? number
function ui.center(words, x, y, color, scale)
  ui.text(words, x, y, { align = "center", color = color, scale = scale })
end

---@param x number
---@param y number
function ui.prompt(x, y)
  ui.center("press ENTER", x, y, game.time % 1 < 0.6 and colors.white or colors.gold)
end

---@param alpha number
function ui.darken(alpha)
  draw.rect(0, 0, camera.w, camera.h, { color = colors.night, alpha = alpha })
end

---@param seconds number
---@return string
function ui.clock(seconds)
  local hundredths = math.floor(seconds * 100 + 0.5)
  return ("%d:%05.2f"):format(math.floor(hundredths / 6000), hundredths % 6000 / 100)
end

return ui
