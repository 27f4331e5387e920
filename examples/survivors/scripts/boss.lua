-- The Death's Head: an enemy that stops now and then, reddens, and dives.

local Enemy = require("enemy")

local TREASURE = 16

---@class Boss: Enemy
local Boss = setmetatable({}, { __index = Enemy })

function Boss:init()
  Enemy.init(self)
  self:task(self.hunt)
end

function Boss:hunt()
  self.max_health = self.health
  while true do
    wait(4)
    self.dive = { angle = self:angle_to(self.hero), speed = -15 }
    self.color, self.animation_speed = "#ff7070", 3
    wait(0.8)
    self.dive.speed = self.dive_speed
    sound.play("sounds/flare", { pitch = 0.5 })
    wait(0.9)
    self.dive = nil
    self.color, self.animation_speed = "#ffffff", 1
  end
end

function Boss:update(dt)
  Enemy.update(self, dt)
  if self.dive then
    self:aim(self.dive.angle, self.dive.speed)
  end
end

function Boss:on_death()
  Enemy.on_death(self)
  for _ = 1, TREASURE do
    world.spawn("large_gem", { cx = self.cx + math.random(-24, 24), cy = self.cy + math.random(-24, 24) })
  end
  particles.burst("sparks", self.cx, self.cy, { count = 120 })
  sound.play("boss_death")
  camera.shake(8, 0.6)
  world.hit_stop(0.15)
end

return Boss
