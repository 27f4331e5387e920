---@class Fading: hotcel.Entity
local Fading = {}

function Fading:init()
  self:tween(self.fade_time, { alpha = 0 }, "in_quad")
end

return Fading
