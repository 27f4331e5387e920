---@class RingingBell: hotcel.Entity
local RingingBell = {}

function RingingBell:on_animation_event()
  sound.play("sounds/bell", { volume = 0.6 })
  particles.burst("confetti", self.cx, self.y - 24)
end

return RingingBell
