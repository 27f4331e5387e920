local effects = require("shared.effects")
local score = require("shared.score")

---@class Pickup: hotcel.Entity
local Pickup = {}

function Pickup:update()
  self.vx = math.cos(self.age * 3) * 25
end

function Pickup:on_hit(player)
  player.health = math.min(player.health + self.hearts, player.max_health)
  player.weapon = math.min(player.weapon + self.upgrades, #data.weapons)
  score.add(self.points)
  effects.popup(self.label, self, data.colors.cyan)
  sound.play("sounds/pickup")
  self:remove()
end

return Pickup
