local progress = require("shared.progress")
local story = require("shared.story")

---@class Door: hotcel.Entity
---@field direction "up"|"down"|"left"|"right" Also the action that walks into it.
---@field to hotcel.Level
---@field arrive_at string
---@field needs? string
---@field refusal hotcel.Phrase
local Door = {}

function Door:init()
  self.hero = world.find("hero")
  if progress.is_done(self) then
    self:show_unlocked()
  end
end

function Door:update()
  if not (self.hero.alive and self:overlaps(self.hero) and input.down(self.direction)) then
    return
  end
  if self.needs and not progress.has(self.needs) then
    self:refuse()
  elseif self.is_locked then
    self:unlock()
  else
    sound.play("sounds/door")
    game.go(self.to, { door = self.arrive_at }, "doorway")
  end
end

-- Makes the hero walk up to it again, so that it does not act twice on one push.
function Door:push_hero_back()
  local inward = data.directions[self.direction]
  self.hero:move_by(-inward.x * 6, -inward.y * 6)
  input.consume(self.direction)
end

function Door:refuse()
  self:push_hero_back()
  sound.play("sounds/locked")
  story.say("hero", self.refusal)
end

function Door:unlock()
  self:push_hero_back()
  progress.add(self.needs, -1)
  progress.mark_done(self)
  self:show_unlocked()
  sound.play("sounds/chest", { pitch = 0.7 })
  particles.burst("smoke", self.cx, self.y - 8)
end

function Door:show_unlocked()
  self.sprite, self.is_locked, self.needs = "door_open", false, nil
end

return Door
