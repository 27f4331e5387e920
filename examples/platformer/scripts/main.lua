-- The game's own script, which lives across levels.

local run = require("shared.run")

---@class Main: hotcel.Timers
local Main = {}

function Main:init()
  run.reset()
  music.play("music/dusk", { fade = 1 })
end

return Main
