-- Sprites that are each moved and bounced by their script. Tally: floor bounces.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  for i = 1, data.run.count do
    world.spawn("ball", { x = i * 37 % 792, y = i * 91 % 300, vx = i % 200 - 100 })
  end
end

return Main
