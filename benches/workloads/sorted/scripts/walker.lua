local tally = require("tally")

local Walker = {}

function Walker:update()
  if self.y < 0 and self.vy < 0 or self.y > 592 and self.vy > 0 then
    self.vy = -self.vy
    tally.count = tally.count + 1
  end
end

return Walker
