local effects = {}

---Spawns an effect on an entity's centre.
---@param kind hotcel.Kind
---@param entity hotcel.Entity
---@return hotcel.Entity effect
function effects.at(kind, entity)
  return world.spawn(kind, { cx = entity.cx, cy = entity.cy })
end

---Spawns an effect somewhere in an entity's box.
---@param kind hotcel.Kind
---@param entity hotcel.Entity
---@return hotcel.Entity effect
function effects.within(kind, entity)
  return world.spawn(kind, { cx = entity.x + math.random() * entity.w, cy = entity.y + math.random() * entity.h })
end

---@param words string
---@param entity hotcel.Entity
---@param color hotcel.Color
function effects.popup(words, entity, color)
  world.spawn("popup", { x = entity.cx, y = entity.y - 10, words = words, ink = color })
end

return effects
