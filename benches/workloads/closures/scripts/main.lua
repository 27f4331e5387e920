-- Drifters whose every update makes a closure, so that the JIT gives up on it. Tally: turns.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  for i = 1, data.run.count do
    world.spawn("drifter", { x = i * 37 % 792, y = i * 91 % 592, vx = i % 201 - 100, vy = i % 173 - 86 })
  end
end

return Main
