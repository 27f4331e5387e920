---@class Bolt: hotcel.Entity
local Bolt = {}

function Bolt:init()
  particles.stream("trail", self)
end

function Bolt:on_hit()
  self.pierce = self.pierce - 1
  if self.pierce == 0 then
    self:remove()
  end
end

return Bolt
