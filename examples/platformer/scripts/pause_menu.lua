-- Stops the world for as long as it exists. Being `unpausable`, it goes on itself.

local ui = require("shared.ui")

local colors = data.colors

local choices = {
  { label = "Resume", act = function(menu) menu:remove() end },
  { label = "Restart room", act = function() game.go(game.level) end },
  { label = "Quit to title", act = function() game.go("title") end },
}

---@class PauseMenu: hotcel.Entity
local PauseMenu = {}

function PauseMenu:init()
  self.selected = 1
  world.time_scale = 0
  sound.play("sounds/menu")
end

function PauseMenu:update()
  if input.pressed("pause") then
    self:remove()
  elseif input.pressed("start") then
    sound.play("sounds/menu", { pitch = 1.5 })
    choices[self.selected].act(self)
  elseif input.pressed("up") then
    self:move(-1)
  elseif input.pressed("down") then
    self:move(1)
  end
end

---@param step integer
function PauseMenu:move(step)
  self.selected = (self.selected + step - 1) % #choices + 1
  sound.play("sounds/menu")
end

function PauseMenu:on_remove()
  world.time_scale = 1
end

function PauseMenu:draw_ui()
  local middle = camera.w / 2
  ui.darken(0.75)
  ui.center("PAUSED", middle, 44, colors.white, 2)
  for index, choice in ipairs(choices) do
    local y = 66 + index * 16
    if index == self.selected then
      ui.center("> " .. choice.label .. " <", middle, y, colors.gold)
    else
      ui.center(choice.label, middle, y, colors.dim)
    end
  end
end

return PauseMenu
