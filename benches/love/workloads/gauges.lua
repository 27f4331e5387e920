-- Patrols that go through their own list of cooldowns in every update, and draw a gauge over themselves. Tally: shots.
return function(stage)
  local patrols = {}
  for i = 1, stage.count do
    patrols[i] = { x = i * 37 % 792, y = i * 91 % 592, vx = 10, guns = { i % 50, i % 70, i % 90 } }
  end
  local function update(dt)
    for _, patrol in ipairs(patrols) do
      for gun, left in ipairs(patrol.guns) do
        patrol.guns[gun] = left > 0 and left - 1 or 100
        if left == 0 then
          patrol.vx, stage.tally = -patrol.vx, stage.tally + 1
        end
      end
      patrol.x = patrol.x + patrol.vx * dt
    end
  end
  local function draw()
    for _, patrol in ipairs(patrols) do
      stage.batch:setColor(1, 1, 1, 1)
      stage.batch:add(stage.dots[1], patrol.x, patrol.y)
      stage.batch:setColor(1, 1, 1, 0.5)
      stage.batch:add(stage.dots[2], patrol.x + 4, patrol.y - 4, 0, patrol.guns[1] / 100, 1, 4, 4)
    end
  end
  return update, draw
end
