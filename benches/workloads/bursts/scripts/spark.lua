local tally = require("tally")

local Spark = {}

function Spark:init()
  self.vx, self.vy = self.seed % 201 - 100, self.seed % 173 - 86
  self.left = 20 + self.seed % 40
end

function Spark:update()
  self.left = self.left - 1
  if self.left == 0 then
    self:remove()
    tally.count = tally.count + 1
  end
end

return Spark
