---@class Racquet: hotcel.Entity
local Racquet = {}

function Racquet:update()
  self.vx = input.axis("left", "right") * self.speed
end

return Racquet
