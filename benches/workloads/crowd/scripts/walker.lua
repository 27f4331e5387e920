local tally = require("tally")

local Walker = {}

function Walker:update()
  self.vx, self.vy = self.pace, math.min(self.vy, 300)
end

function Walker:on_wall(nx)
  if nx ~= 0 then
    self.pace = -self.pace
    tally.count = tally.count + 1
  end
end

return Walker
