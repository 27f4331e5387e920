-- Two hundred kinds, each with a script of its own and a few entities. Tally: turns.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  for i = 1, data.run.count do
    world.spawn("kind_" .. i % 200 + 1, { x = i * 37 % 792, y = i * 91 % 592, vx = 20, left = 0 })
  end
end

return Main
