-- Rides on the boss.

local enemy = require("shared.enemy")
local guns = require("shared.guns")

---@class Turret: hotcel.Entity
local Turret = {}

function Turret:update()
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
