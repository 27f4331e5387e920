local tally = require("tally")

local Patrol = {}

function Patrol:update()
  for gun, left in ipairs(self.guns) do
    self.guns[gun] = left > 0 and left - 1 or 100
    if left == 0 then
      self.vx = -self.vx
      tally.count = tally.count + 1
    end
  end
end

function Patrol:draw()
  draw.sprite("dot_2", self.x, self.y - 8, { scale_x = self.guns[1] / 100, alpha = 0.5 })
end

return Patrol
