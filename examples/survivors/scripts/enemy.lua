-- Thousands of these run at once, so `update` is plain arithmetic, which is compiled. The engine keeps them apart.

local swarm = require("shared.swarm")

local FLASH_SECONDS = 0.2
local HEART_CHANCE = 0.003

---@class Enemy: hotcel.Entity
local Enemy = {}

function Enemy:init()
  self.hero = world.find("hero") --[[@as Hero]]
  self.animation_speed = 0.8 + math.random() * 0.4
end

function Enemy:update(dt)
  local dx, dy = self.hero.cx - self.cx, self.hero.cy - self.cy
  local distance = math.max(math.sqrt(dx * dx + dy * dy), 1)
  -- It is thrown back for as long as it flashes.
  local pace = (self.speed - self.flash * (self.speed + self.recoil * 2)) / distance
  self.vx, self.vy = dx * pace, dy * pace
  self.flip_x = dx < 0
  self.flash = math.max(self.flash - dt / FLASH_SECONDS, 0)
  if distance > swarm.STRAY_DISTANCE then
    -- One that is left behind comes back from the other side.
    local leap = 1 + swarm.ARRIVAL_DISTANCE / distance
    self:teleport(self.x + dx * leap, self.y + dy * leap)
  end
end

function Enemy:on_damage()
  self.flash = 1
  sound.play("sounds/hit")
end

function Enemy:on_death()
  self.hero.kills = self.hero.kills + 1
  world.spawn(math.random() < HEART_CHANCE and "heart" or self.drop, { cx = self.cx, cy = self.cy })
  particles.burst("puff", self.cx, self.cy)
  particles.burst("wings", self.cx, self.cy, self.dust)
  sound.play("sounds/enemy_death")
end

return Enemy
