-- Bullets fired each tick, each gone when it hits one of 200 targets or leaves the screen. Tally: hits.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  for i = 1, 200 do
    world.spawn("target", { x = i % 20 * 40 + 8, y = math.floor((i - 1) / 20) * 20 + 10 })
  end
end

function Main:update()
  for i = 1, data.run.count do
    local n = game.tick * data.run.count + i
    world.spawn("bullet", { x = n * 37 % 792, vx = n % 81 - 40 })
  end
end

return Main
