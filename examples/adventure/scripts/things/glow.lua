-- A flickering pool of light.

---@class Glow: hotcel.Entity
---@field radius number
local Glow = {}

function Glow:init()
  self:update()
end

function Glow:update()
  local flicker = 0.94 + random.noise(world.time * 3, self.id) * 0.12
  self.scale_x = self.radius * 2 / self.w * flicker
  self.scale_y = self.scale_x
end

return Glow
