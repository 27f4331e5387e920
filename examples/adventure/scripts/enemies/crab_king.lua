-- The boss. He charges and blows bubbles by turns, and gets quicker at half health.

local combat = require("shared.combat")
local hud = require("shared.hud")
local progress = require("shared.progress")
local story = require("shared.story")

---@class CrabKing: hotcel.Entity
local CrabKing = {}

function CrabKing:init()
  if progress.is_done(self) then
    self:remove()
    return
  end
  self.hero = world.find("hero")
  world.spawn("glow", { radius = 70 }):attach_to(self, 0, -10)
  self:task(self.fight)
end

function CrabKing:fight()
  wait(0.6)
  story.say("crab_king", "crab_king.greeting")
  while true do
    self:stalk()
    self:charge()
    self:stalk()
    self:blow_bubbles()
  end
end

---@return boolean
function CrabKing:is_angry()
  return self.health <= self.max_health / 2
end

---@param sprite hotcel.Sprite
---@param seconds number
function CrabKing:stand(sprite, seconds)
  self.sprite, self.vx, self.vy = sprite, 0, 0
  wait(seconds)
end

function CrabKing:stalk()
  self.sprite = "boss_walk"
  self:aim(self:angle_to(self.hero), self.speed * (self:is_angry() and 1.6 or 1))
  wait(1.2)
end

function CrabKing:charge()
  -- He aims before the warning, so that stepping aside works.
  local angle = self:angle_to(self.hero)
  sound.play("sounds/locked", { pitch = 0.7 })
  self:stand("boss_attack", 0.6)
  self.sprite = "boss_walk"
  self:aim(angle, self.charge_speed)
  wait(0.6)
  camera.shake(4)
  sound.play("sounds/door", { pitch = 0.6 })
  particles.burst("smoke", self.cx, self.y + self.h)
  self:stand("boss_idle", self:is_angry() and 0.9 or 1.4)
end

function CrabKing:blow_bubbles()
  for _ = 1, self:is_angry() and 2 or 1 do
    self:stand("boss_attack", 0.6)
    sound.play("sounds/enemy_death", { pitch = 1.6 })
    for turn = 0, 315, 45 do
      world.spawn("bubble", { cx = self.cx, cy = self.cy }):aim(self:angle_to(self.hero) + turn, self.bubble_speed)
    end
    self:stand("boss_idle", 0.6)
  end
end

function CrabKing:on_damage()
  combat.flinch(self, "sounds/hit")
  if self:is_angry() then
    self.color = "#ffb0a0"
  end
end

function CrabKing:on_death()
  for _, bubble in ipairs(world.all("bubble")) do
    bubble:remove()
  end
  progress.mark_done(self)
  music.stop(1)
  sound.play("sounds/enemy_death", { pitch = 0.5 })
  particles.burst("smoke", self.cx, self.y, { count = 24 })
  camera.shake(6, 0.8)
  story.say("crab_king", "crab_king.beaten")
end

function CrabKing:draw_ui()
  hud.draw_boss_bar(self.health / self.max_health)
end

return CrabKing
