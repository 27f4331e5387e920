-- One night: it sends the waves, opens the menus, and ends in dawn or defeat.

local swarm = require("shared.swarm")

local night = data.night

local SPAWN_GAP = 0.5

---@class Night: hotcel.Timers
local Night = {}

function Night:init()
  self.hero = world.find("hero") --[[@as Hero]]
  -- The waves are the hero's task, so that they pause with the world and end with him.
  self.waves = self.hero:task(self.send_waves)
  music.play("music/moor", { fade = 1 })
end

---@param hero Hero
function Night.send_waves(hero)
  for index, wave in ipairs(data.waves) do
    if wave.news then
      world.find("hud"):announce(wave.news)
    end
    if wave.boss then
      swarm.spawn(hero, wave.boss)
    end
    local following = data.waves[index + 1]
    while not following or hero.age < following.at do
      swarm.reinforce(hero, wave, wave.rate * SPAWN_GAP)
      wait(SPAWN_GAP)
    end
  end
end

function Night:update()
  local menu = world.all("menu")[1]
  if not menu and not self.is_over then
    self:play()
  elseif menu and menu.kind == "pause_menu" and input.pressed("pause") then
    menu:remove()
  end
  world.time_scale = world.count("menu") > 0 and 0 or 1
end

function Night:play()
  local hero = self.hero
  if not hero.alive or hero.age >= night.seconds then
    self:task(self.finish)
  elseif hero.experience >= hero:level_cost() then
    hero:level_up()
    world.spawn("level_up_menu", { hero = hero })
  elseif input.pressed("pause") then
    world.spawn("pause_menu")
  end
end

function Night:finish()
  local hero = self.hero
  local won = hero.alive
  local seconds = math.floor(hero.age)
  self.is_over = true
  self.waves:cancel()
  music.stop(0.5)
  sound.play(won and "sounds/victory" or "sounds/defeat")
  if won then
    hero.immunity = 60
    self:burn_away_enemies()
  end
  wait(1.5)
  world.spawn("ending_menu", { won = won, result = { seconds = seconds, kills = hero.kills } })
end

function Night:burn_away_enemies()
  for radius = 10, swarm.STRAY_DISTANCE + 50, 6 do
    for _, enemy in ipairs(world.in_circle(self.hero.cx, self.hero.cy, radius, "enemy")) do
      particles.burst("wings", enemy.cx, enemy.cy, enemy.dust)
      enemy:remove()
    end
    wait()
  end
end

function Night:draw()
  local sunrise = 1 - (night.seconds - self.hero.age) / night.sunrise_seconds
  if sunrise > 0 then
    local light = { color = data.colors.dawn, alpha = math.min(sunrise, 1) ^ 2 * 0.3 }
    draw.blend("add")
    draw.rect(camera.x - 16, camera.y - 16, camera.w + 32, camera.h + 32, light)
  end
end

return Night
