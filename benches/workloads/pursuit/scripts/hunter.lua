local tally = require("tally")

local Hunter = {}

function Hunter:update()
  if self:overlaps(self.prey) then
    self.prey = self.prey.next
    tally.count = tally.count + 1
  end
  self:aim(self:angle_to(self.prey), 100 + self:distance_to(self.prey))
end

return Hunter
