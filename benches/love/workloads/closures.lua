-- Drifters whose every update makes a closure, so that the JIT gives up on it. Tally: turns.
return function(stage)
  local drifters = {}
  for i = 1, stage.count do
    drifters[i] = { x = i * 37 % 792, y = i * 91 % 592, vx = i % 201 - 100, vy = i % 173 - 86 }
  end
  local function drift(self, dt)
    local function turned(position, velocity, most)
      if position < 0 and velocity < 0 or position > most and velocity > 0 then
        stage.tally = stage.tally + 1
        return -velocity
      end
      return velocity
    end
    self.vx, self.vy = turned(self.x, self.vx, 792), turned(self.y, self.vy, 592)
    self.x, self.y = self.x + self.vx * dt, self.y + self.vy * dt
  end
  local function update(dt)
    for _, drifter in ipairs(drifters) do
      drift(drifter, dt)
    end
  end
  local function draw()
    for _, drifter in ipairs(drifters) do
      stage.batch:add(stage.dots[1], drifter.x, drifter.y)
    end
  end
  return update, draw
end
