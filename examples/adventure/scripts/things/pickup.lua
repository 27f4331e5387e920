-- A dropped coin or heart.

local progress = require("shared.progress")

---@class Pickup: hotcel.Entity
---@field heals? number
local Pickup = {}

function Pickup:init()
  self.scale_x, self.scale_y = 0, 0
  self:tween(0.3, { scale_x = 1, scale_y = 1 }, "out_back")
end

---@param hero Hero
function Pickup:on_hit(hero)
  if not hero.alive then
    return
  elseif self.heals then
    hero:heal(self.heals)
  else
    progress.add(self.kind, 1)
  end
  sound.play("sounds/pickup")
  self:remove()
end

return Pickup
