-- Hoppers whose timer starts a tween to a new place, again and again. Tally: hops.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  for i = 1, data.run.count do
    world.spawn("hopper", { x = i * 37 % 792, y = i * 91 % 592, rest = 31 + i % 29 })
  end
end

return Main
