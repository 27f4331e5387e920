-- The script of every room: it keeps the clock, brings the hero back, and leads on to the next.

local run = require("shared.run")
local scenery = require("shared.scenery")
local ui = require("shared.ui")

local colors = data.colors

---@class Room: hotcel.Timers
local Room = {}

function Room:init()
  scenery.spawn()
  self.room, self.next_level = run.current_room()
  self.darkness, self.banner = 1, 1
  self:tween(0.3, { darkness = 0 })
  self:after(3, function() self:tween(0.5, { banner = 0 }) end)
  self:task(self.play)
end

function Room:play()
  local hero = world.all("hero")[1]
  run.set_checkpoint(hero)
  self:follow(hero)
  while not hero.at_door do
    if hero.removed then
      game.state.deaths = game.state.deaths + 1
      wait(0.6)
      hero = self:respawn()
    end
    wait()
  end
  hero:remove()
  sound.play("sounds/checkpoint", { pitch = 0.75 })
  self:tween(0.3, { darkness = 1 })
  wait(0.3)
  game.go(self.next_level)
end

---@return hotcel.Entity
function Room:respawn()
  local checkpoint = game.state.checkpoint
  local hero = world.spawn("hero", { cx = checkpoint.x })
  hero:teleport(hero.x, checkpoint.floor - hero.h)
  self:follow(hero)
  return hero
end

---@param hero hotcel.Entity
function Room:follow(hero)
  camera.follow(hero, { bounds = true, dead_zone = { 16, 32 }, smoothing = 0.12 })
end

function Room:is_paused()
  return world.count("pause_menu") > 0
end

function Room:update(dt)
  if self:is_paused() then
    return
  end
  game.state.seconds = game.state.seconds + dt
  if input.pressed("pause") then
    world.spawn("pause_menu")
  end
end

function Room:draw_ui()
  ui.text(ui.clock(game.state.seconds), 4, 2, { color = colors.white })
  ui.text("Deaths " .. game.state.deaths, camera.w - 4, 2, { align = "right", color = colors.dim })
  if not self:is_paused() then
    ui.text(self.room.name, camera.w / 2, 18, { align = "center", color = colors.gold, alpha = self.banner })
    ui.text(self.room.hint, camera.w / 2, 31, { align = "center", color = colors.white, alpha = self.banner })
  end
  ui.darken(self.darkness)
end

return Room
