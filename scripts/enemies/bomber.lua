-- Lumbers down the screen, launching missiles.

local enemy = require("shared.enemy")
local guns = require("shared.guns")

---@class Bomber: hotcel.Entity
local Bomber = {}

function Bomber:init()
  self:task(self.attack)
end

function Bomber:attack()
  wait(1.6)
  -- Any lower, and a missile would leave no time to react.
  while self.cy < world.height * 0.6 do
    guns.fire(self, self.gun)
    wait(self.reload_seconds)
  end
  self.gravity = 30
end

function Bomber:on_damage()
  enemy.flinch(self)
end

function Bomber:on_death()
  enemy.explode(self)
end

return Bomber
