-- Casters whose every update goes through its own table of cooldowns with `pairs`. Tally: spells.
return function(stage)
  local casters = {}
  for i = 1, stage.count do
    casters[i] = { x = i * 37 % 792, y = i * 91 % 592, vx = 10, cooldowns = { fire = i % 50, frost = i % 70, heal = i % 90, shield = i % 110 } }
  end
  local function update(dt)
    for _, caster in ipairs(casters) do
      for spell, left in pairs(caster.cooldowns) do
        caster.cooldowns[spell] = left > 0 and left - 1 or 100
        if left == 0 then
          caster.vx, stage.tally = -caster.vx, stage.tally + 1
        end
      end
      caster.x = caster.x + caster.vx * dt
    end
  end
  local function draw()
    for _, caster in ipairs(casters) do
      stage.batch:add(stage.dots[1], caster.x, caster.y)
    end
  end
  return update, draw
end
