local effects = {}

---@param name "blast"|"big_blast"
---@param x number
---@param y number
function effects.blast(name, x, y)
  local blast = data.blasts[name]
  particles.burst(name, x, y)
  particles.burst("debris", x, y, { count = blast.debris })
  camera.shake(blast.shake)
  sound.play(blast.sound)
end

---@param entity hotcel.Entity
---@param seconds number
function effects.flash(entity, seconds)
  entity.flash = entity.flash_strength or 1
  entity:tween(seconds, { flash = 0 })
end

---@param words string
---@param entity hotcel.Entity
---@param color hotcel.Color
function effects.popup(words, entity, color)
  world.spawn("popup", { x = entity.cx, y = entity.y - 10, words = words, ink = color })
end

return effects
