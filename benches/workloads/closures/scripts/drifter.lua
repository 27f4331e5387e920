local tally = require("tally")

local Drifter = {}

function Drifter:update()
  local function turned(position, velocity, most)
    if position < 0 and velocity < 0 or position > most and velocity > 0 then
      tally.count = tally.count + 1
      return -velocity
    end
    return velocity
  end
  self.vx, self.vy = turned(self.x, self.vx, 792), turned(self.y, self.vy, 592)
end

return Drifter
