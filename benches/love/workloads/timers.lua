-- Hoppers whose timer starts a tween to a new place, again and again. Tally: hops.
local function out_quad(time)
  return 1 - (1 - time) * (1 - time)
end

return function(stage)
  local hoppers, timers, tweens = {}, {}, {}
  local function tween(subject, ticks, goals, easing)
    local made = { subject = subject, ticks = ticks, done = 0, easing = easing }
    for key, goal in pairs(goals) do
      made[#made + 1] = { key = key, from = subject[key], by = goal - subject[key] }
    end
    tweens[#tweens + 1] = made
  end
  local function hop(hopper)
    tween(hopper, 30, { x = (hopper.x + 137) % 792, y = (hopper.y + 91) % 592 }, out_quad)
    stage.tally = stage.tally + 1
  end
  for i = 1, stage.count do
    hoppers[i] = { x = i * 37 % 792, y = i * 91 % 592 }
    timers[i] = { owner = hoppers[i], callback = hop, interval = 31 + i % 29, left = 31 + i % 29 }
  end
  local function update()
    for _, timer in ipairs(timers) do
      timer.left = timer.left - 1
      if timer.left == 0 then
        timer.left = timer.interval
        timer.callback(timer.owner)
      end
    end
    local kept = 0
    for i = 1, #tweens do
      local one = tweens[i]
      one.done, tweens[i] = one.done + 1, nil
      local way = one.easing(one.done / one.ticks)
      for _, part in ipairs(one) do
        one.subject[part.key] = part.from + part.by * way
      end
      if one.done < one.ticks then
        kept = kept + 1
        tweens[kept] = one
      end
    end
  end
  local function draw()
    for _, hopper in ipairs(hoppers) do
      stage.batch:add(stage.dots[1], hopper.x, hopper.y)
    end
  end
  return update, draw
end
