-- Flies in, hovers to fire a few volleys, and flies on.

local enemy = require("shared.enemy")
local guns = require("shared.guns")

---@class Gunship: hotcel.Entity
local Gunship = {}

function Gunship:init()
  self:task(self.attack)
end

function Gunship:attack()
  self.vy = self.speed
  wait(0.7)
  while self.vy > 5 do
    self.vy = self.vy * 0.95
    wait()
  end
  for _ = 1, self.volleys do
    guns.fire(self, self.gun)
    wait(self.reload_seconds)
  end
  self.gravity = 80
end

function Gunship:on_damage()
  enemy.flinch(self)
end

function Gunship:on_death()
  enemy.explode(self)
end

return Gunship
