local effects = require("shared.effects")
local text = require("shared.text")

local colors = data.colors

---@class Player: hotcel.Entity
local Player = {}

function Player:init()
  self.reload_left = 0
  self.shield_left = 0
  self.acid_clouds = 0
  self:every(0.08, self.trail_smoke)
end

function Player:update(dt)
  self.reload_left = self.reload_left - dt
  self.shield_left = self.shield_left - dt
  self:steer()
  if input.down("fire") and self.reload_left <= 0 then
    self:fire()
  end
  self.alpha = self.shield_left > 0 and self.age % 0.16 < 0.08 and 0.3 or 1
  self.color = self:is_in_acid() and colors.red or colors.untinted
end

function Player:is_in_acid()
  return self.acid_clouds > 0
end

function Player:steer()
  local across, down = input.axis("left", "right"), input.axis("up", "down")
  local speed = across ~= 0 and down ~= 0 and self.speed / math.sqrt(2) or self.speed
  self.vx, self.vy = across * speed, down * speed
  self.sprite = across == 0 and "player" or "player_bank"
  self.flip_x = across > 0
end

function Player:fire()
  self.reload_left = self.reload_seconds
  for _, barrel in ipairs(data.weapons[self.weapon].barrels) do
    local bullet = world.spawn("bullet", { cx = self.cx + barrel.x, cy = self.y, angle = barrel.angle + 90 })
    bullet:aim(barrel.angle, bullet.speed)
  end
end

function Player:trail_smoke()
  if self.health <= 2 or self:is_in_acid() then
    effects.within("smoke", self).vy = 80
  end
end

function Player:on_damage(amount, source)
  -- Acid bites little and often, so the shield neither stops it nor is raised by it.
  if source:has_tag("acid_cloud") then
    camera.shake(1)
    return amount
  end
  if self.shield_left > 0 then
    return 0
  end
  self.shield_left = self.shield_seconds
  effects.at("blast", self)
  camera.shake(4)
  return amount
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
  effects.at("big_blast", self)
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
