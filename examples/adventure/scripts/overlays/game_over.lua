local overlay = require("shared.overlay")
local progress = require("shared.progress")

---@class GameOver: hotcel.Entity
local GameOver = {}

-- What was found is kept, and a fallen hero is saved as rested.
function GameOver:init()
  progress.save()
end

function GameOver:draw_ui()
  overlay.draw_veil()
  ui.menu("game_over", { title = tr("menu.game_over") }, function()
    if ui.button(tr("menu.try_again")) then
      progress.play()
    end
    if ui.button(tr("menu.to_title")) then
      game.go("title", nil, "fade")
    end
  end)
end

return GameOver
