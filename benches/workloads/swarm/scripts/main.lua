-- Animated, turning sprites, each with a mind of three states. Tally: changes of state.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  for i = 1, data.run.count do
    world.spawn("bee", { x = i * 37 % 792, y = i * 91 % 592, patience = 0.205 + i % 50 / 50 })
  end
end

return Main
