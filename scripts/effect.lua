-- Plays its sprite once.

---@class Effect: hotcel.Entity
local Effect = {}

function Effect:init()
  if self.shake then
    camera.shake(self.shake)
  end
end

function Effect:on_animation_end()
  self:remove()
end

return Effect
