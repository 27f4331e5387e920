-- Walkers that are drawn from the furthest to the nearest. Tally: turns.
local function is_behind(a, b)
  return a.y < b.y or a.y == b.y and a.id < b.id
end

return function(stage)
  local walkers = {}
  for i = 1, stage.count do
    walkers[i] = { id = i, x = i * 37 % 792, y = i * 91 % 592, vy = i % 121 - 60 }
  end
  local function update(dt)
    for _, walker in ipairs(walkers) do
      if walker.y < 0 and walker.vy < 0 or walker.y > 592 and walker.vy > 0 then
        walker.vy, stage.tally = -walker.vy, stage.tally + 1
      end
      walker.y = walker.y + walker.vy * dt
    end
    -- By insertion, which beats `table.sort` as the order changes little.
    for i = 2, #walkers do
      local walker, place = walkers[i], i
      while place > 1 and is_behind(walker, walkers[place - 1]) do
        walkers[place], place = walkers[place - 1], place - 1
      end
      walkers[place] = walker
    end
  end
  local function draw()
    for _, walker in ipairs(walkers) do
      stage.batch:add(stage.dots[1], walker.x, walker.y)
    end
  end
  return update, draw
end
