-- Jolts the camera, less and less.

---@class Shake: hotcel.Entity
local Shake = {}

function Shake:update()
  local reach = self.pixels * (1 - self.age / self.seconds)
  if reach > 0 then
    camera.x = (math.random() * 2 - 1) * reach
    camera.y = (math.random() * 2 - 1) * reach
  else
    camera.x, camera.y = 0, 0
    self:remove()
  end
end

return Shake
