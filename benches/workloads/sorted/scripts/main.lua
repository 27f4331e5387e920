-- Walkers that are drawn from the furthest to the nearest. Tally: turns.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  for i = 1, data.run.count do
    world.spawn("walker", { x = i * 37 % 792, y = i * 91 % 592, vy = i % 121 - 60 })
  end
end

return Main
