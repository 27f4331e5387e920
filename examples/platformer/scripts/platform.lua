-- Goes to and fro by `dx` and `dy`. Being solid, it carries whatever stands on it.

---@class Platform: hotcel.Entity
local Platform = {}

function Platform:init()
  self:task(self.shuttle)
end

function Platform:shuttle()
  local from = { x = self.x, y = self.y }
  local to = { x = self.x + self.dx, y = self.y + self.dy }
  while true do
    wait(self.rest)
    self:tween(self.seconds, to, "in_out_sine")
    wait(self.seconds)
    from, to = to, from
  end
end

return Platform
