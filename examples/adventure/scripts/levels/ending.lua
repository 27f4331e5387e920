local hud = require("shared.hud")
local scenery = require("shared.scenery")

---@class Ending: hotcel.Timers
local Ending = {}

function Ending:init()
  scenery.begin()
  world.find("bell_frame"):remove()
  world.find("fisher"):teleport(278, 146)
  camera.follow(world.find("bell"), { offset = { 0, -12 } })
  self.text_alpha = 0
  self:task(function()
    wait(1.5)
    self:tween(1, { text_alpha = 1 })
    wait(2)
    self.can_leave = true
  end)
end

function Ending:draw_ui()
  draw.rect(0, 8, camera.w, 44, { color = data.colors.veil, alpha = self.text_alpha })
  hud.caption(tr("ending.title"), 11, { scale = 2, color = data.colors.gold, alpha = self.text_alpha })
  hud.caption(tr("ending.story"), 37, { alpha = self.text_alpha })
  if self.can_leave then
    ui.menu("ending", { x = camera.w / 2, y = camera.h - 10, anchor = { 0.5, 1 }, panel = false }, function()
      if ui.button(tr("menu.to_title")) then
        game.go("title", nil, "fade")
      end
    end)
  end
end

return Ending
