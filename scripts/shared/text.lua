-- Text with a shadow, to be readable over anything.

local colors = data.colors

local text = {}

---@param words string
---@param x number
---@param y number
---@param options hotcel.TextOptions
function text.draw(words, x, y, options)
  draw.text(words, x + 1, y + 1, { align = options.align, scale = options.scale, color = colors.shadow })
  draw.text(words, x, y, options)
end

---@param words string
---@param x number
---@param y number
---@param color hotcel.Color
---@param scale? number
function text.center(words, x, y, color, scale)
  text.draw(words, x, y, { align = "center", color = color, scale = scale })
end

---@param words string
---@param x number
---@param y number
function text.prompt(words, x, y)
  text.center(words, x, y, game.time % 1 < 0.6 and colors.white or colors.dim)
end

return text
