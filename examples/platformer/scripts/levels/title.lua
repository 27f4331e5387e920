local controls = require("shared.controls")
local run = require("shared.run")
local text = require("shared.text")

local colors = data.colors
local MIDDLE = 120 -- Of the sky to the left of the tower.
local KEY_HINT = "{left}/{right} run  {jump} jump  {dash} dash  {pause} pause"
local PAD_HINT = "{jump} jump  {dash} dash  {pause} pause"

---@class Title: hotcel.Timers
local Title = {}

function Title:init()
  self.best = run.best()
end

function Title:draw_ui()
  text.center("LAST LIGHT", MIDDLE, 10, colors.gold, 3)
  text.center("Light the beacon before dark", MIDDLE, 46, colors.white)
  text.center(controls.fill_in(input.uses_pad and PAD_HINT or KEY_HINT), camera.w / 2, 165, colors.white)
  if self.best then
    text.center("Best " .. text.clock(self.best), 276, 4, colors.gold)
  end
  ui.menu("title", { x = MIDDLE, y = 66, anchor = { 0.5, 0 }, w = 80 }, function()
    if ui.button("Play") then run.start() end
    if ui.button("Options") then ui.open_options() end
    if ui.button("Quit") then game.quit() end
  end)
end

return Title
