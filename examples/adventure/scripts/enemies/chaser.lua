-- Slimes and skeletons: they wait until they see the hero, and then find their way to him.

local combat = require("shared.combat")

---@class Chaser: hotcel.Entity
---@field hero Hero
---@field route? { x: number, y: number }[] Nil until it wakes.
local Chaser = {}

function Chaser:init()
  self.hero = world.find("hero") --[[@as Hero]]
  self:every(0.3, self.plan)
end

---@return boolean
function Chaser:sees_hero()
  local hero = self.hero
  return self:distance_to(hero) < self.sight and not world.raycast(self.cx, self.cy, hero.cx, hero.cy)
end

function Chaser:plan()
  if self.route or self:sees_hero() then
    self.route = world.path(self.cx, self.cy, self.hero.cx, self.hero.cy)
  end
  self.sprite = self.route and self.walk_sprite or self.idle_sprite
end

function Chaser:update()
  if self.is_reeling then
    return
  elseif not self.route then
    self.vx, self.vy = 0, 0
    return
  end
  local goal = self.route[1] or { x = self.hero.cx, y = self.hero.cy }
  local dx, dy = goal.x - self.cx, goal.y - self.cy
  self:aim(math.deg(math.atan2(dy, dx)), self.speed)
  if math.abs(dx) + math.abs(dy) < 3 then
    table.remove(self.route, 1)
  end
end

function Chaser:on_damage()
  combat.flinch(self, "sounds/hit")
  combat.knock_back(self, self.hero)
end

function Chaser:on_death()
  sound.play("sounds/enemy_death")
  particles.burst("smoke", self.cx, self.y)
  combat.drop_loot(self)
end

return Chaser
