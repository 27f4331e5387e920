-- The lamplighter. The player only walks: the weapons work by themselves.

local bar = require("shared.bar")
local weapons = require("shared.weapons")

---@class Hero: hotcel.Entity
local Hero = {}

function Hero:init()
  self.level, self.experience, self.kills = 1, 0, 0
  self.ranks = {}
  world.spawn("lantern_light"):attach_to(self, 5, -3)
  camera.follow(self, { smoothing = 0.12 })
  self:task(weapons.shoot_bolts)
  self:task(weapons.tend_embers)
  self:task(weapons.cast_flares)
  self:every(0.1, self.draw_in_pickups)
end

function Hero:update()
  local dx, dy = input.axis("left", "right"), input.axis("up", "down")
  local push = math.sqrt(dx * dx + dy * dy)
  local pace = self.speed / math.max(push, 1)
  self.vx, self.vy = dx * pace, dy * pace
  self.sprite = push > 0 and "hero_walk" or "hero_idle"
  if dx ~= 0 then
    self.flip_x = dx < 0
  end
end

function Hero:draw_in_pickups()
  for _, pickup in ipairs(world.in_circle(self.cx, self.cy, self.reach, "pickup")) do
    pickup.collector = self
  end
end

---@param pickup Pickup
function Hero:collect(pickup)
  self.experience = self.experience + pickup.experience
  self.health = math.min(self.health + pickup.healing, self.max_health)
  sound.play("sounds/gem")
end

---@return number experience What the next level costs.
function Hero:level_cost()
  return math.floor(3 + self.level ^ 2 * 0.7 + self.level ^ 3 * 0.02)
end

function Hero:level_up()
  self.experience = self.experience - self:level_cost()
  self.level = self.level + 1
end

function Hero:on_damage()
  self.flash = 1
  self:tween(0.3, { flash = 0 })
  camera.shake(3)
  sound.play("sounds/hurt")
end

function Hero:on_death()
  particles.burst("sparks", self.cx, self.cy)
end

function Hero:draw()
  bar(self.cx - 9, self.cy + 11, 18, self.health / self.max_health, data.colors.red)
end

return Hero
