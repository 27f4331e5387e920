local effects = require("shared.effects")
local text = require("shared.text")

local colors = data.colors

---@class Player: hotcel.Entity
local Player = {}

function Player:init()
  self.reload_left = 0
  self.acid_clouds = 0
end

function Player:update(dt)
  self.reload_left = self.reload_left - dt
  self:steer()
  if input.down("fire") and self.reload_left <= 0 then
    self:fire()
  end
  self:trail_smoke()
  self.alpha = self.immunity > 0 and self.age % 0.16 < 0.08 and 0.3 or 1
  self.color = self:is_in_acid() and colors.red or colors.untinted
end

function Player:is_in_acid()
  return self.acid_clouds > 0
end

function Player:steer()
  local across, down = input.axis("left", "right"), input.axis("up", "down")
  -- No faster on a diagonal, but slower with a stick that is half pushed.
  local speed = self.speed / math.max(1, math.sqrt(across ^ 2 + down ^ 2))
  self.vx, self.vy = across * speed, down * speed
  self.sprite = math.abs(across) < 0.3 and "player" or "player_bank"
  self.flip_x = across > 0
end

function Player:fire()
  self.reload_left = self.reload_seconds
  sound.play("sounds/shot")
  for _, barrel in ipairs(data.weapons[self.weapon].barrels) do
    local bullet = world.spawn("bullet", { cx = self.cx + barrel.x, cy = self.y, angle = barrel.angle + 90 })
    bullet:aim(barrel.angle, bullet.speed)
  end
end

function Player:trail_smoke()
  local is_smoking = self.health <= 2 or self:is_in_acid()
  if is_smoking and not self.smoke then
    self.smoke = particles.stream("engine_smoke", self)
  elseif self.smoke and not is_smoking then
    self.smoke:cancel()
    self.smoke = nil
  end
end

function Player:on_damage(_, source)
  -- Acid bites little and often, so it gives no immunity.
  if source:has_tag("acid_cloud") then
    camera.shake(1)
    sound.play("sounds/acid")
    return
  end
  self.immunity = self.shield_seconds
  effects.flash(self, 0.3)
  effects.blast("blast", self.cx, self.cy)
  camera.shake(4)
  sound.play("sounds/hurt")
end

function Player:on_hit(other)
  if other:has_tag("acid_cloud") then
    self.acid_clouds = self.acid_clouds + 1
  end
end

function Player:on_leave(other)
  if other:has_tag("acid_cloud") then
    self.acid_clouds = self.acid_clouds - 1
  end
end

function Player:on_death()
  effects.blast("big_blast", self.cx, self.cy)
end

function Player:draw()
  if self:is_in_acid() then
    text.center("ACID!", self.cx, self.cy - 32, colors.white)
  end
end

---Hands over to a plane that takes no input and may leave the screen.
function Player:fly_home()
  world.spawn("homebound_plane", { cx = self.cx, cy = self.cy })
  self:remove()
end

return Player
