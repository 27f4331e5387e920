-- What all enemies have in common.

local effects = require("shared.effects")
local score = require("shared.score")

local colors = data.colors

local enemy = {}

---@param entity hotcel.Entity
function enemy.flinch(entity)
  effects.flash(entity, 0.08)
  sound.play("sounds/hit")
end

---@param entity hotcel.Entity
function enemy.explode(entity)
  effects.blast(entity.blast, entity.cx, entity.cy)
  effects.popup(tostring(entity.points), entity, colors.gold)
  score.add(entity.points)
  if entity.drop then
    world.spawn(entity.drop, { cx = entity.cx, cy = entity.cy })
  end
end

---Straight down once the player is gone.
---@param entity hotcel.Entity
---@return number degrees
function enemy.angle_to_player(entity)
  local player = world.find("player")
  return player and entity:angle_to(player) or 90
end

return enemy
