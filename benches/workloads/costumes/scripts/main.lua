-- Actors that pick one of three animated sprites by name in every update, and face the way that they go. Tally: changes.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  for i = 1, data.run.count do
    world.spawn("actor", { x = i * 37 % 792, y = i * 91 % 592, cue = i * i % 9973 })
  end
end

return Main
