---@class Bubble: hotcel.Entity
local Bubble = {}

function Bubble:init()
  world.spawn("glow", { radius = 20 }):attach_to(self)
end

function Bubble:pop()
  particles.burst("dust", self.cx, self.cy, { count = 8 })
  self:remove()
end

Bubble.on_wall = Bubble.pop
Bubble.on_hit = Bubble.pop

return Bubble
