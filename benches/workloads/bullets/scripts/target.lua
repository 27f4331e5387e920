local tally = require("tally")

local Target = {}

function Target:update()
  self.vx = game.tick % 60 < 30 and 15 or -15
end

function Target:on_hit()
  tally.count = tally.count + 1
end

return Target
