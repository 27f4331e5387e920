---@class Scenery: hotcel.Entity
local Scenery = {}

function Scenery:update()
  local top = self.cy - self.h * self.scale_y / 2
  if top >= world.height then
    local x = self.wanders and math.random(0, world.width) - self.w / 2 or self.x
    -- Setting `y` would draw it sliding up the screen in the frames between ticks.
    self:teleport(x, self.y - self.loop)
  end
end

return Scenery
