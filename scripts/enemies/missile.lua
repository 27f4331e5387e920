-- Homes in on the player until its fuel is gone. It turns slowly, so it can be outflown.

local enemy = require("shared.enemy")

---@param value number
---@param low number
---@param high number
---@return number
local function clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

---@class Missile: hotcel.Entity
local Missile = {}

function Missile:init()
  self.angle = self.heading
  local trail = particles.stream("smoke", self)
  self:after(self.fuel, function() trail:cancel() end)
end

function Missile:update(dt)
  self.fuel = self.fuel - dt
  if self.fuel > 0 then
    local shortest_turn = (enemy.angle_to_player(self) - self.angle + 180) % 360 - 180
    local limit = self.turn_rate * dt
    self.angle = self.angle + clamp(shortest_turn, -limit, limit)
  end
  self:aim(self.angle, self.speed)
end

function Missile:on_death()
  enemy.explode(self)
end

-- Off the screen with fuel left, it is on its way back.
function Missile:is_removable()
  return not self.alive or (self.offscreen and self.fuel <= 0)
end

-- Marks the edge where it will return.
function Missile:draw_ui()
  if self.offscreen then
    local x, y = clamp(self.cx, 4, camera.w - 4), clamp(self.cy, 4, camera.h - 4)
    draw.circle(x, y, 3, { color = data.colors.red, outline = 1 })
  end
end

return Missile
