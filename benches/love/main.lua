-- LÖVE's side of the further workloads: `love . WORKLOAD COUNT TICKS` runs one tick a frame, and prints the tally.
local name, count, ticks = arg[2], tonumber(arg[3]), tonumber(arg[4])

-- What every workload shares. Each returns its `update` and its `draw`.
local stage = { count = count, tally = 0, dots = {} }

function love.run()
  local sheet = love.graphics.newImage("dots.png")
  for dot = 1, 4 do
    stage.dots[dot] = love.graphics.newQuad(dot * 8 - 8, 0, 8, 8, sheet)
  end
  stage.batch = love.graphics.newSpriteBatch(sheet, count * 8, "stream")
  local update, draw = require("workloads." .. name)(stage)
  local tick = 0
  return function()
    tick = tick + 1
    love.event.pump()
    update(1 / 60, tick)
    love.graphics.clear()
    stage.batch:clear()
    draw(tick)
    love.graphics.draw(stage.batch)
    love.graphics.present()
    if tick == ticks then
      print(stage.tally)
      return 0
    end
  end
end

function love.errorhandler(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end
