-- Bodies that walk and fall through a tile map, turning at walls. Tally: turns.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  for i = 1, data.run.count do
    world.spawn("walker", { x = 8 + i * 37 % 776, y = (i % 12 * 6 + 2) * 8, pace = 30 + i % 60 })
  end
end

return Main
