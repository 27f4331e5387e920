-- The script of every level that the hero can be in. Its map has the properties `music` and `is_dark`.

local hud = require("shared.hud")
local overlay = require("shared.overlay")
local progress = require("shared.progress")

---@class Room: hotcel.Timers
local Room = {}

---@param arrival? { door?: string, health?: number }
function Room:init(arrival)
  arrival = arrival or {}
  local place = world.properties
  music.play(place.music, { fade = 1 })
  shaders.on_layer("light", place.is_dark and "darkness" or nil)

  self.hero = world.find("hero") --[[@as Hero]]
  self.hero:arrive(arrival.door and world.find(arrival.door), arrival.health)
  if place.is_dark then
    world.spawn("glow", { radius = 84 }):attach_to(self.hero, 0, -4)
  end
  world.spawn("use_hint", { hero = self.hero })
  camera.follow(self.hero, { bounds = true, dead_zone = { 16, 12 }, smoothing = 0.1 })
  progress.enter_level(arrival.door)

  self.banner_alpha = 1
  self:after(2.5, function() self:tween(0.5, { banner_alpha = 0 }) end)
end

function Room:update()
  if overlay.is_open() or not self.hero.alive then
    return
  elseif input.pressed("pause") then
    overlay.open("pause_menu")
  elseif input.pressed("bag") then
    overlay.open("bag", { hero = self.hero })
  end
end

function Room:draw_ui()
  if ui.options_open then
    return
  end
  hud.draw_status(self.hero)
  if overlay.is_open() then
    return
  end
  hud.caption(tr("places." .. game.level), 20, { color = data.colors.gold, alpha = self.banner_alpha })
  if not progress.has("sword") then
    hud.caption(tr("menu.controls", hud.button_labels()), camera.h - 15)
  end
end

return Room
