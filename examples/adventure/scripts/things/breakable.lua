-- Bushes and pots.

local combat = require("shared.combat")

---@class Breakable: hotcel.Entity
---@field debris hotcel.Particle
local Breakable = {}

function Breakable:on_death()
  sound.play("sounds/hit", { pitch = 1.4, volume = 0.6 })
  particles.burst(self.debris, self.cx, self.cy)
  combat.drop_loot(self)
end

return Breakable
