-- What a blow does, to the hero and to enemies alike.

local combat = {}

---@param entity hotcel.Entity
---@param noise hotcel.Sound
function combat.flinch(entity, noise)
  entity.flash = 1
  entity:tween(0.2, { flash = 0 })
  particles.burst("sparks", entity.cx, entity.y)
  sound.play(noise)
  world.hit_stop(0.05)
end

--- Throws it back. Its script must not steer while `is_reeling`.
---@param entity hotcel.Entity
---@param from hotcel.Entity
function combat.knock_back(entity, from)
  entity.is_reeling = true
  entity:aim(from:angle_to(entity), 190)
  entity:tween(0.22, { vx = 0, vy = 0 })
  entity:after(0.22, function() entity.is_reeling = false end)
end

---@param entity hotcel.Entity
function combat.drop_loot(entity)
  local roll = math.random()
  for kind, chance in pairs(data.loot) do
    roll = roll - chance
    if roll < 0 then
      world.spawn(kind, { cx = entity.cx, cy = entity.cy })
      return
    end
  end
end

return combat
