-- The game's own script, which lives across levels.

---@class Main: hotcel.Timers
local Main = {}

function Main:init()
  game.state.score = 0
  local record = save.read("record")
  game.state.best = record and record.best or 0
end

return Main
