-- Patrols that go through their own list of cooldowns in every update, and draw a gauge over themselves. Tally: shots.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  for i = 1, data.run.count do
    world.spawn("patrol", { x = i * 37 % 792, y = i * 91 % 592, vx = 10, guns = { i % 50, i % 70, i % 90 } })
  end
end

return Main
