-- A flame that circles the hero. The embers share the circle evenly, by their `index`.

local ember = data.weapons.ember

---@class Ember: hotcel.Entity
local Ember = {}

function Ember:init()
  self:update()
  particles.stream("trail", self)
end

function Ember:update()
  local hero = self.hero
  local angle = math.rad(hero.age * ember.degrees_a_second * hero.haste + 360 * self.index / hero.embers)
  self.cx, self.cy = hero.cx + math.cos(angle) * ember.orbit, hero.cy + math.sin(angle) * ember.orbit
  self.damage = ember.damage * hero.might
end

function Ember:is_removable()
  return self.hero.removed
end

return Ember
