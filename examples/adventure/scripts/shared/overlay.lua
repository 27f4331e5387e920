-- Dialogue and menus are unpausable entities that stop the world while they are there.

local overlay = {}

---@param kind hotcel.Kind
---@param fields? table
function overlay.open(kind, fields)
  world.time_scale = 0
  world.spawn(kind, fields)
end

---@param entity hotcel.Entity
function overlay.close(entity)
  entity:remove()
  world.time_scale = 1
end

---@return boolean
function overlay.is_open()
  return world.count("overlay") > 0
end

--- Dims the world behind a menu.
function overlay.draw_veil()
  draw.rect(0, 0, camera.w, camera.h, data.colors.veil)
end

return overlay
