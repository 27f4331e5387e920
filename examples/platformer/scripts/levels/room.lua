-- The script of every room: its banner, the clock and the pause.

local controls = require("shared.controls")
local pause = require("shared.pause")
local run = require("shared.run")
local text = require("shared.text")

local colors = data.colors

---@class Room: hotcel.Timers
local Room = {}

function Room:init()
  self.banner_alpha = 1
  self:after(3, function() self:tween(0.5, { banner_alpha = 0 }) end)
end

function Room:update()
  if input.pressed("pause") then
    pause.toggle()
  end
end

function Room:draw_ui()
  draw.text(text.clock(run.seconds()), 4, 2, { color = colors.white, shadow = colors.night })
  draw.text("Deaths " .. game.state.deaths, camera.w - 4, 2, { align = "right", color = colors.dim, shadow = colors.night })
  if pause.is_on() then
    pause.draw_menu()
  else
    self:draw_banner_line(world.properties.name, 18, colors.gold)
    self:draw_banner_line(controls.fill_in(world.properties.hint), 31, colors.white)
  end
end

---@param words string
---@param y number
---@param color hotcel.Color
function Room:draw_banner_line(words, y, color)
  draw.text(words, camera.w / 2, y, { align = "center", color = color, shadow = colors.night, alpha = self.banner_alpha })
end

return Room
