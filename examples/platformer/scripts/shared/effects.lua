local effects = {}

---@param x number
---@param y number
---@param color hotcel.Color
function effects.ring(x, y, color)
  for angle = 30, 360, 30 do
    local spark = world.spawn("spark", { cx = x, cy = y, color = color })
    spark:aim(angle, 150)
  end
end

---@param source hotcel.Entity
function effects.dust(source)
  for _ = 1, 4 do
    local spark = world.spawn("spark", { cx = source.cx, cy = source.y + source.h, alpha = 0.5 })
    spark:aim(math.random(180, 360), math.random(20, 50))
  end
end

---@param source hotcel.Entity
function effects.afterimage(source)
  world.spawn("afterimage", { x = source.x, y = source.y, w = source.w, h = source.h, flip_x = source.flip_x })
end

return effects
