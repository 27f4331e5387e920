-- A checkpoint: the hero comes back at the one that was lit last.

local effects = require("shared.effects")
local run = require("shared.run")

---@class Lantern: hotcel.Entity
local Lantern = {}

function Lantern:light()
  if self.sprite == "lantern_lit" then
    return
  end
  self.sprite = "lantern_lit"
  run.set_checkpoint(self)
  effects.ring(self.cx, self.y + 10, data.colors.gold)
  sound.play("sounds/checkpoint")
end

return Lantern
