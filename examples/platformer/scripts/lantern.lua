-- A checkpoint: the hero comes back at the one that was lit last.

local run = require("shared.run")

---@class Lantern: hotcel.Entity
local Lantern = {}

function Lantern:on_hit()
  if self.sprite == "lantern_lit" then
    return
  end
  self.sprite = "lantern_lit"
  run.set_checkpoint(self)
  particles.burst("sparks", self.cx, self.y + 10, data.colors.gold)
  sound.play("sounds/checkpoint")
end

return Lantern
