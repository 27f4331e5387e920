local tally = require("tally")

local Actor = {}

function Actor:update()
  local beat = (game.tick + self.cue) % 90
  local sprite = beat < 30 and "idle" or beat < 70 and "walk" or "jump"
  if self.sprite ~= sprite then
    tally.count = tally.count + 1
  end
  self.sprite, self.vx = sprite, beat < 45 and 20 or -20
  self.flip_x = self.vx < 0
end

return Actor
