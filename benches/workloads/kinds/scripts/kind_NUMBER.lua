local tally = require("tally")

local Kind = {}

function Kind:update(dt)
  self.left = self.left - dt
  if self.left < 0 then
    self.left, self.vx = 0.505 + NUMBER / 200, -self.vx
    tally.count = tally.count + 1
  end
end

return Kind
