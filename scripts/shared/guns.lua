-- Fires the guns that assets/guns.toml describes.

local enemy = require("shared.enemy")

local guns = {}

---@param shooter hotcel.Entity
---@param gun table
---@param angle number
local function fire_burst(shooter, gun, angle)
  local count = gun.count or 1
  for index = 1, count do
    local heading = angle + (index - (count + 1) / 2) * (gun.spread or 0)
    local shot = world.spawn(gun.shot, { cx = shooter.cx, cy = shooter.cy, heading = heading, speed = gun.speed })
    shot:aim(heading, gun.speed)
  end
end

---Call it from a task: it returns after the last burst.
---@param shooter hotcel.Entity
---@param name string
function guns.fire(shooter, name)
  local gun = data.guns[name]
  local angle = gun.angle or enemy.angle_to_player(shooter)
  for _ = 1, gun.bursts or 1 do
    fire_burst(shooter, gun, angle)
    sound.play("sounds/enemy_shot")
    angle = angle + (gun.sweep or 0)
    wait(gun.gap)
  end
end

return guns
