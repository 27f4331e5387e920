-- Rides on the boss, which is its `hull`, at `mount` from its centre.

local enemy = require("shared.enemy")
local guns = require("shared.guns")

---@class Turret: hotcel.Entity
local Turret = {}

function Turret:update()
  -- Sharing the velocity too keeps it from trailing a tick behind.
  self.cx, self.cy = self.hull.cx + self.mount.x, self.hull.cy + self.mount.y
  self.vx, self.vy = self.hull.vx, self.hull.vy
  self.angle = enemy.angle_to_player(self)
end

---@param delay number
function Turret:open_fire(delay)
  self:task(function()
    wait(delay)
    while true do
      guns.fire(self, self.gun)
      wait(self.reload_seconds)
    end
  end)
end

function Turret:on_damage()
  enemy.flinch(self)
end

function Turret:on_death()
  enemy.explode(self)
end

return Turret
