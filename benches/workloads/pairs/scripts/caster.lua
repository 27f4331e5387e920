local tally = require("tally")

local Caster = {}

function Caster:init()
  self.cooldowns = { fire = self.id % 50, frost = self.id % 70, heal = self.id % 90, shield = self.id % 110 }
end

function Caster:update()
  for spell, left in pairs(self.cooldowns) do
    self.cooldowns[spell] = left > 0 and left - 1 or 100
    if left == 0 then
      self.vx = -self.vx
      tally.count = tally.count + 1
    end
  end
end

return Caster
