-- Sends the waves and then the boss. It is an entity so that its tasks stop in a pause, as a level's do not.

local hud = require("shared.hud")
local pause = require("shared.pause")
local text = require("shared.text")
local waves = require("shared.waves")

local colors = data.colors

---@class Mission: hotcel.Entity
local Mission = {}

function Mission:init()
  self:task(self.run)
end

function Mission:run()
  for _, wave in ipairs(data.waves) do
    if wave.banner then
      self:announce(input.uses_pad and wave.pad_banner or wave.banner, colors.white)
    end
    waves.launch(wave, self)
    wait(wave.seconds)
  end

  self:announce("! WARNING !", colors.red, 2)
  sound.play("sounds/alarm")
  wait(self.banner_seconds)
  self.boss = world.spawn("boss", { name = "boss", cx = world.width / 2, cy = -40 }) --[[@as Boss]]
end

---@return boolean?
function Mission:is_won()
  return self.boss and self.boss.removed
end

---@param words string
---@param color hotcel.Color
---@param scale? number
function Mission:announce(words, color, scale)
  self.banner = { words = words, color = color, scale = scale }
  self:after(self.banner_seconds, function()
    self.banner = nil
  end)
end

function Mission:draw_ui()
  if self.boss and self.boss.alive then
    hud.boss_bar(self.boss)
  end
  if self.banner and not pause.is_on() then
    text.center(text.fill_in(self.banner.words), camera.w / 2, 110, self.banner.color, self.banner.scale)
  end
end

return Mission
