local tally = require("tally")

local Ball = {}

function Ball:update(dt)
  if self.x < 0 then
    self.vx = math.abs(self.vx)
  elseif self.x > 792 then
    self.vx = -math.abs(self.vx)
  end
  if self.y > 580 and self.vy > 0 then
    self.vy = -self.vy
    tally.count = tally.count + 1
  else
    self.vy = self.vy + 500 * dt
  end
end

return Ball
