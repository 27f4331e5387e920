-- Hunters that each aim at one of a hundred moving prey, and turn to the next when they reach it. Tally: catches.
local Thing = {}
Thing.__index = Thing

function Thing:overlaps(other)
  return self.x < other.x + 8 and other.x < self.x + 8 and self.y < other.y + 8 and other.y < self.y + 8
end

function Thing:distance_to(other)
  return math.sqrt((other.x - self.x) ^ 2 + (other.y - self.y) ^ 2)
end

function Thing:angle_to(other)
  return math.atan2(other.y - self.y, other.x - self.x)
end

function Thing:aim(angle, speed)
  self.vx, self.vy = math.cos(angle) * speed, math.sin(angle) * speed
end

return function(stage)
  local prey, hunters = {}, {}
  for i = 1, 100 do
    prey[i] = { x = i * 137 % 792, y = i * 291 % 592, vx = i % 41 - 20 }
  end
  for i = 1, 100 do
    prey[i].next = prey[i % 100 + 1]
  end
  for i = 1, stage.count do
    hunters[i] = setmetatable({ x = i * 37 % 792, y = i * 91 % 592, vx = 0, vy = 0, prey = prey[i % 100 + 1] }, Thing)
  end
  local function update(dt)
    for _, hunter in ipairs(hunters) do
      if hunter:overlaps(hunter.prey) then
        hunter.prey, stage.tally = hunter.prey.next, stage.tally + 1
      end
      hunter:aim(hunter:angle_to(hunter.prey), 100 + hunter:distance_to(hunter.prey))
      hunter.x, hunter.y = hunter.x + hunter.vx * dt, hunter.y + hunter.vy * dt
    end
    for _, one in ipairs(prey) do
      if one.x + one.vx * dt < 0 or one.x + one.vx * dt > 792 then
        one.vx = -one.vx
      end
      one.x = one.x + one.vx * dt
    end
  end
  local function draw()
    for _, one in ipairs(prey) do
      stage.batch:add(stage.dots[2], one.x, one.y)
    end
    for _, hunter in ipairs(hunters) do
      stage.batch:add(stage.dots[1], hunter.x, hunter.y)
    end
  end
  return update, draw
end
