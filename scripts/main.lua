-- The game's own script, which lives across levels.

---@class Main: hotcel.Timers
local Main = {}

function Main:init()
  game.state.score = 0
  game.state.best = 0
end

return Main
