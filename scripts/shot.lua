---@class Shot: hotcel.Entity
local Shot = {}

function Shot:on_hit()
  particles.burst("spark", self.cx, self.cy)
  self:remove()
end

return Shot
