local tally = require("tally")

local FOLLOWING = { chase = "flee", flee = "rest", rest = "chase" }

local Bee = {}

function Bee:update(dt)
  if self.mode == "rest" then
    self.vx, self.vy = self.vx * 0.9, self.vy * 0.9
  else
    local across, down = 400 - self.x, 300 - self.y
    local speed = (self.mode == "chase" and 80 or -60) / (math.sqrt(across * across + down * down) + 1)
    self.vx, self.vy, self.angle = across * speed, down * speed, self.angle + 90 * dt
  end
  self.timer = self.timer + dt
  if self.timer > self.patience then
    self.mode, self.timer = FOLLOWING[self.mode], 0
    tally.count = tally.count + 1
  end
end

return Bee
