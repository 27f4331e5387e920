-- The game's own script, which lives across levels.

local run = require("shared.run")

---@class Main: hotcel.Timers
local Main = {}

function Main:init()
  run.reset()
  music.play("music/dusk", { fade = 1, volume = 0.6 })
end

return Main
