local hud = require("shared.hud")
local results = require("shared.results")
local score = require("shared.score")
local waves = require("shared.waves")

local colors = data.colors
local FADE_IN_SECONDS = 0.5
local POINTS_PER_HEART = 1000

---@class Flight: hotcel.Timers
local Flight = {}

function Flight:init()
  game.state.score = 0
  game.state.outcome = nil
  self.started = game.time
  self.player = world.find("player") --[[@as Player]]
  self.mission = self:task(self.run_mission)
end

function Flight:update()
  if not self.player.alive and not game.state.outcome then
    self.mission:cancel()
    self:finish("defeat")
  end
  if self.showing_results and input.pressed("start") then
    game.go(game.state.outcome == "victory" and "title" or "flight")
  end
end

function Flight:run_mission()
  for _, wave in ipairs(data.waves) do
    if wave.banner then
      self:announce(wave.banner, colors.white)
    end
    waves.launch(wave, self)
    wait(wave.seconds)
  end

  self:announce("! WARNING !", colors.red, 2)
  wait(2.5)
  self.boss = world.spawn("boss", { name = "boss", cx = world.width / 2, cy = -40 }) --[[@as Boss]]
  while not self.boss.removed do
    wait()
  end

  score.add(self.player.health * POINTS_PER_HEART)
  self.player:fly_home()
  self:finish("victory")
end

---@param words string
---@param color hotcel.Color
---@param scale? number
function Flight:announce(words, color, scale)
  self.banner = { words = words, color = color, scale = scale }
  self:after(2.5, function()
    self.banner = nil
  end)
end

---@param outcome "victory"|"defeat"
function Flight:finish(outcome)
  game.state.outcome = outcome
  self.banner = nil
  self.is_record = score.keep_best()
  -- Space both fires and restarts, so give the player time to let go of it.
  self:after(1.5, function()
    self.showing_results = true
  end)
end

function Flight:draw_ui()
  if self.showing_results then
    results.draw(game.state.outcome, self.is_record)
    return
  end
  hud.status(self.player)
  if self.boss and self.boss.alive then
    hud.boss_bar(self.boss)
  end
  if self.banner then
    hud.banner(self.banner)
  end
  hud.darken(1 - (game.time - self.started) / FADE_IN_SECONDS)
end

return Flight
