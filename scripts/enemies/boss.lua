local effects = require("shared.effects")
local enemy = require("shared.enemy")
local guns = require("shared.guns")

local ARRIVAL_SECONDS = 2.5

---@class Boss: hotcel.Entity
local Boss = {}

function Boss:init()
  self.max_health = self.health
  self.phase = 1
  self.sway_time = 0
  for index, mount in ipairs(self.mounts) do
    local turret = world.spawn("turret")
    turret:attach_to(self, mount.x, mount.y)
    turret:open_fire(ARRIVAL_SECONDS + index * turret.reload_seconds / #self.mounts)
  end
  self:attack_after(ARRIVAL_SECONDS)
end

function Boss:update(dt)
  if not self.alive then
    return
  end
  self.sway_time = self.sway_time + data.boss_phases[self.phase].pace * dt
  local goal_x = world.width / 2 + math.sin(self.sway_time) * self.sway
  self.vx = (goal_x - self.cx) * 4
  self.vy = (self.station_y - self.cy) * 1.2

  local next_phase = data.boss_phases[self.phase + 1]
  if next_phase and self.health <= self.max_health * next_phase.from then
    self:enter_next_phase()
  end
end

function Boss:enter_next_phase()
  self.phase = self.phase + 1
  self.sprite = data.boss_phases[self.phase].sprite
  effects.blast("big_blast", self.cx, self.cy)
  particles.stream("boss_smoke", self)
  self.attack:cancel()
  self:attack_after(1)
end

---@param delay number
function Boss:attack_after(delay)
  local phase = data.boss_phases[self.phase]
  self.attack = self:task(function()
    wait(delay)
    while true do
      for _, gun in ipairs(phase.guns) do
        guns.fire(self, gun)
        wait(phase.rest)
      end
    end
  end)
end

function Boss:on_damage()
  enemy.flinch(self)
end

function Boss:on_death()
  self.attack:cancel()
  self.damage = 0
  -- The fight is won: nothing that is left of it may hurt the player.
  for _, hostile in ipairs(world.all("hostile")) do
    if hostile ~= self then
      particles.burst(hostile.blast or "spark", hostile.cx, hostile.cy)
      hostile:remove()
    end
  end
  self:task(self.go_down)
end

function Boss:go_down()
  self.vx, self.vy = 0, 14
  for _ = 1, 20 do
    effects.blast("blast", self.x + math.random() * self.w, self.y + math.random() * self.h)
    camera.shake(2)
    wait(0.1)
  end
  particles.burst("boss_blast", self.cx, self.cy)
  enemy.explode(self)
  camera.shake(6)
  self:remove()
end

-- It stays to go down in flames, and then removes itself.
function Boss:is_removable()
  return false
end

return Boss
