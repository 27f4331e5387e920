-- Sparks that are spawned together every tenth tick, and remove themselves within a second. Tally: removals.
return function(stage)
  local sparks = {}
  local function update(dt, tick)
    local kept, count = 0, #sparks
    for i = 1, count do
      local spark = sparks[i]
      spark.left, spark.x, spark.y = spark.left - 1, spark.x + spark.vx * dt, spark.y + spark.vy * dt
      sparks[i] = nil
      if spark.left == 0 then
        stage.tally = stage.tally + 1
      else
        kept = kept + 1
        sparks[kept] = spark
      end
    end
    for i = 1, tick % 10 == 0 and stage.count or 0 do
      local seed = i * 7 + tick
      sparks[kept + i] = { x = 400, y = 300, vx = seed % 201 - 100, vy = seed % 173 - 86, left = 20 + seed % 40 }
    end
  end
  local function draw()
    for _, spark in ipairs(sparks) do
      stage.batch:add(stage.dots[1], spark.x, spark.y)
    end
  end
  return update, draw
end
