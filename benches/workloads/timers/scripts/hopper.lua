local tally = require("tally")

local Hopper = {}

function Hopper:init()
  self:every(self.rest / 60, self.hop)
end

function Hopper:hop()
  self:tween(0.5, { x = (self.x + 137) % 792, y = (self.y + 91) % 592 }, "out_quad")
  tally.count = tally.count + 1
end

return Hopper
