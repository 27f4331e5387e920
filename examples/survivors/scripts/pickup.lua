-- A gem or a heart. It lies still until the hero comes within reach and becomes its `collector`.

local SPEED = 170
local GRASP = 6

---@class Pickup: hotcel.Entity
local Pickup = {}

function Pickup:update()
  local hero = self.collector
  if not hero then
    return
  end
  self:aim(self:angle_to(hero), SPEED)
  if self:distance_to(hero) < GRASP then
    hero:collect(self)
    self:remove()
  end
end

return Pickup
