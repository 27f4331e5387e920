-- Plays its sprite once.

local effects = require("lib.effects")

---@class Effect: hotcel.Entity
local Effect = {}

function Effect:init()
  if self.shake then
    effects.shake(self.shake)
  end
end

function Effect:on_animation_end()
  self:remove()
end

return Effect
