-- A torch that burns, or a cold one that the hero lights for good.

local progress = require("shared.progress")

---@class Torch: hotcel.Entity
local Torch = {}

function Torch:init()
  if self.kind == "torch" or progress.is_done(self) then
    self:burn()
  end
end

function Torch:burn()
  self.sprite, self.is_disabled = "torch", true
  world.spawn("glow"):attach_to(self, 0, -4)
  particles.stream("embers", self, { offset = { 0, -10 } })
end

function Torch:use()
  self:burn()
  progress.mark_done(self)
  sound.play("sounds/sword", { pitch = 0.5 })
  particles.burst("sparks", self.cx, self.y)
end

return Torch
