-- The game's own script, which lives across levels.

---@class Main: hotcel.Timers
local Main = {}

function Main:init()
  game.state.coins = 0
end

function Main:update()
  if world.count("coin") == 0 then
    game.go("one")
  end
end

function Main:draw_ui()
  draw.text("Coins: " .. game.state.coins, 4, 4)
end

return Main
