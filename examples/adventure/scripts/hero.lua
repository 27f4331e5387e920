local combat = require("shared.combat")
local overlay = require("shared.overlay")
local progress = require("shared.progress")

local REACH = 10
local SWORD_DISTANCE = 12
local CHEST_HEIGHT = 4

---@class Hero: hotcel.Entity
---@field speed number
---@field max_health number
---@field facing "up"|"down"|"left"|"right"
---@field sword? hotcel.Entity
local Hero = {}

---@param door? hotcel.Entity Without one, he stays where the level places him.
---@param health? number From a save.
function Hero:arrive(door, health)
  self.health = health or self.alive and self.health or self.max_health
  self.vx, self.vy, self.angle = 0, 0, 0
  if door then
    self.facing = data.directions[door.direction].opposite
    local ahead = data.directions[self.facing]
    self:teleport(door.cx - self.w / 2 + ahead.x * 14, door.cy - self.h / 2 + ahead.y * 14)
  end
  self:show("idle")
end

function Hero:update()
  self.alpha = self.immunity % 0.16 > 0.08 and 0.4 or 1
  if not self.alive or self.is_reeling or (self.sword and not self.sword.removed) then
    return
  end
  self:walk()
  local usable = input.pressed("use") and self:usable_ahead()
  if usable then
    self:show("idle")
    usable:use()
  elseif input.pressed("attack") and progress.has("sword") then
    self:swing()
  end
end

---@param pose "idle"|"walk"|"attack"
function Hero:show(pose)
  self.sprite = "hero_" .. pose .. "_" .. data.directions[self.facing].view
  self.flip_x = self.facing == "left"
end

function Hero:walk()
  local x, y = input.axis("left", "right"), input.axis("up", "down")
  local speed = self.speed / math.max(1, math.sqrt(x * x + y * y))
  self.vx, self.vy = x * speed, y * speed
  -- On an exact diagonal he keeps facing the way that he was.
  local ahead = data.directions[self.facing]
  if ahead.x * x + ahead.y * y < math.max(math.abs(x), math.abs(y)) then
    if math.abs(x) > math.abs(y) then
      self.facing = x < 0 and "left" or "right"
    else
      self.facing = y < 0 and "up" or "down"
    end
  end
  self:show((x ~= 0 or y ~= 0) and "walk" or "idle")
end

function Hero:swing()
  local ahead = data.directions[self.facing]
  self.vx, self.vy = 0, 0
  self:show("attack")
  self.sword = world.spawn("sword", { angle = ahead.y * 90 })
  -- Left is the same as right: an attached entity flips with its parent.
  self.sword:attach_to(self, math.abs(ahead.x) * SWORD_DISTANCE, ahead.y * SWORD_DISTANCE - CHEST_HEIGHT)
  sound.play("sounds/sword")
end

--- What is tagged "usable" has a `use` method, and may set `is_disabled`.
---@return hotcel.Entity?
function Hero:usable_ahead()
  local ahead = data.directions[self.facing]
  for _, thing in ipairs(world.in_circle(self.cx + ahead.x * REACH, self.cy + ahead.y * REACH, 7, "usable")) do
    if not thing.is_disabled then
      return thing
    end
  end
end

---@param amount number
function Hero:heal(amount)
  self.health = math.min(self.health + amount, self.max_health)
end

function Hero:on_animation_event(event)
  if event == "step" then
    sound.play("sounds/footstep")
    particles.burst("dust", self.cx, self.y + self.h)
  end
end

function Hero:on_damage(_, source)
  combat.flinch(self, "sounds/hurt")
  combat.knock_back(self, source)
  camera.shake(3)
end

function Hero:on_death()
  self:show("idle")
  self:tween(0.4, { angle = 90 }, "out_bounce")
  music.stop(0.8)
  self:after(0.9, function() overlay.open("game_over") end)
end

-- He lies where he fell, until `arrive` wakes him.
function Hero:is_removable()
  return false
end

return Hero
