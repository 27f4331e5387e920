---@param x number
---@param y number
---@param w number
---@param share number From 0 to 1.
---@param color hotcel.Color
local function bar(x, y, w, share, color)
  draw.rect(x - 1, y - 1, w + 2, 5, data.colors.night)
  draw.rect(x, y, w * math.max(0, math.min(share, 1)), 3, color)
end

return bar
