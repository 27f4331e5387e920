local controls = require("shared.controls")
local run = require("shared.run")

local colors = data.colors

---@class Hero: hotcel.Entity
local Hero = {}

---@param value number
---@param target number
---@param step number
---@return number
local function approach(value, target, step)
  return value + math.max(-step, math.min(step, target - value))
end

function Hero:init()
  run.set_checkpoint(self)
  camera.follow(self, { bounds = true, dead_zone = { 16, 32 }, smoothing = 0.12 })
  self:every(0.03, self.leave_afterimage)
  self:reset()
end

function Hero:reset()
  self.health, self.visible = 1, true
  self.dashing, self.was_falling = false, false
  self.gravity = self.fall_gravity
  self.facing = 1
  self.coyote_left = 0
  self.buffer_left = 0
  self.kick_left = 0
  self.has_dash = true
end

function Hero:update(dt)
  if not self.alive then
    return
  end
  self.coyote_left = self.on_ground and self.coyote_time or self.coyote_left - dt
  self.buffer_left = input.pressed("jump") and self.buffer_time or self.buffer_left - dt
  self.kick_left = self.kick_left - dt

  if not self.dashing then
    self.has_dash = self.has_dash or self.on_ground
    self:steer(dt)
    self:fall()
    self:try_jump()
    self:try_dash()
  end
  self:animate()

  if self:touches_tile("spikes") then
    self.health = 0
  end
end

---@param dt number
function Hero:steer(dt)
  -- Steering at once would undo the kick off a wall.
  if self.kick_left > 0 then
    return
  end
  local across = controls.across()
  local grip = self.on_ground and self.ground_grip or self.air_grip
  self.vx = approach(self.vx, across * self.run_speed, grip * dt)
  if across ~= 0 then
    self.facing = across
  end
end

function Hero:fall()
  self.sliding = not self.on_ground and self.vy > 0 and self:wall_side() == controls.across()
  self.vy = math.min(self.vy, self.sliding and self.slide_speed or self.fall_speed)
  if not input.down("jump") then
    self.vy = math.max(self.vy, -self.jump_cut)
  end
end

---@return number? side -1 for a wall on the left, 1 for one on the right.
function Hero:wall_side()
  if self:is_blocked(-self.wall_reach, 0) then
    return -1
  elseif self:is_blocked(self.wall_reach, 0) then
    return 1
  end
end

function Hero:try_jump()
  if self.buffer_left <= 0 then
    return
  end
  local wall = self:wall_side()
  if self.coyote_left > 0 then
    self:jump()
  elseif wall then
    self:jump()
    self.facing = -wall
    self.vx = -wall * self.wall_kick
    self.kick_left = self.wall_kick_time
  end
end

function Hero:jump()
  self.vy = -self.jump_speed
  self.coyote_left, self.buffer_left = 0, 0
  self:squash(0.7)
  particles.burst("dust", self.cx, self.y + self.h)
  sound.play("sounds/jump")
end

function Hero:try_dash()
  if self.has_dash and input.pressed("dash") then
    self.dash_task = self:task(self.dash)
  end
end

function Hero:dash()
  local across, down = controls.across(), controls.down()
  if across == 0 and down == 0 then
    across = self.facing
  end
  self.dashing, self.has_dash, self.gravity = true, false, 0
  self:aim(math.deg(math.atan2(down, across)), self.dash_speed)
  camera.shake(2, 0.15)
  sound.play("sounds/dash")
  wait(self.dash_time)

  self.dashing, self.gravity = false, self.fall_gravity
  self.vx, self.vy = self.vx / 2, self.vy / 2
end

function Hero:leave_afterimage()
  if self.dashing then
    world.spawn("afterimage", { x = self.x, y = self.y, w = self.w, h = self.h, flip_x = self.flip_x })
  end
end

function Hero:animate()
  if self.dashing then
    self.sprite = "hero_dash"
  elseif self.on_ground then
    self.sprite = self.vx == 0 and "hero_idle" or "hero_run"
  elseif self.sliding then
    self.sprite = "hero_slide"
  else
    self.sprite = self.vy < 0 and "hero_jump" or "hero_fall"
  end
  self.flip_x = self.facing < 0
  self.color = self.has_dash and colors.untinted or colors.spent

  if self.on_ground and self.was_falling then
    self:squash(1.3)
    particles.burst("dust", self.cx, self.y + self.h)
    sound.play("sounds/land")
  end
  self.was_falling = not self.on_ground and self.vy > 0
end

---@param width number Above 1 flattens it, and below 1 stretches it.
function Hero:squash(width)
  self.scale_x, self.scale_y = width, 1 / width
  self:tween(0.15, { scale_x = 1, scale_y = 1 })
end

function Hero:on_death()
  world.hit_stop(0.12)
  camera.shake(4)
  particles.burst("sparks", self.cx, self.cy, colors.red)
  sound.play("sounds/death")
  game.state.deaths = game.state.deaths + 1

  if self.dashing then
    self.dash_task:cancel()
  end
  self.visible, self.dashing = false, false
  self.vx, self.vy, self.gravity = 0, 0, 0
  self:after(self.respawn_time, self.respawn)
end

function Hero:respawn()
  local checkpoint = game.state.checkpoint
  self:teleport(checkpoint.x - self.w / 2, checkpoint.floor - self.h)
  self:reset()
end

-- It stays in the world while it is dead, to come back.
function Hero:is_removable()
  return false
end

return Hero
