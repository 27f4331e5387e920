-- Actors that pick one of three animated sprites by name in every update, and face the way that they go. Tally: changes.
return function(stage)
  local dots, actors = stage.dots, {}
  local sprites = { idle = { dots[1], dots[2] }, walk = { dots[2], dots[3], dots[4] }, jump = { dots[4], dots[3], dots[2], dots[1] } }
  for i = 1, stage.count do
    actors[i] = { x = i * 37 % 792, y = i * 91 % 592, vx = 0, cue = i * i % 9973, sprite = "idle", played = 0, flipped = false }
  end
  local function update(dt, tick)
    for _, actor in ipairs(actors) do
      local beat = (tick + actor.cue) % 90
      local sprite = beat < 30 and "idle" or beat < 70 and "walk" or "jump"
      if actor.sprite ~= sprite then
        actor.sprite, actor.played, stage.tally = sprite, 0, stage.tally + 1
      end
      actor.vx = beat < 45 and 20 or -20
      actor.flipped, actor.x, actor.played = actor.vx < 0, actor.x + actor.vx * dt, actor.played + dt
    end
  end
  local function draw()
    for _, actor in ipairs(actors) do
      local frames = sprites[actor.sprite]
      stage.batch:add(frames[math.floor(actor.played * 10) % #frames + 1], actor.x + 4, actor.y + 4, 0, actor.flipped and -1 or 1, 1, 4, 4)
    end
  end
  return update, draw
end
