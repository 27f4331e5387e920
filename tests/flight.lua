local tests = {}

---@param t hotcel.Test
---@return hotcel.Entity player
local function start(t)
  t:level("flight")
  return assert(world.find("player"))
end

---@param kind hotcel.Kind
---@param player hotcel.Entity
local function drop_on(kind, player)
  world.spawn(kind, { cx = player.cx, cy = player.cy, vy = 0 })
end

function tests.a_hit_shields_the_player_for_a_while(t)
  local player = start(t)
  drop_on("enemy_bullet", player)
  t:ticks(2)
  t:equal(player.health, 4)
  assert(player.flash > 0, "a hit should flash")

  drop_on("enemy_bullet", player)
  t:ticks(90)
  t:equal(player.health, 4)

  drop_on("enemy_bullet", player)
  t:ticks(2)
  t:equal(player.health, 3)
end

function tests.acid_keeps_biting(t)
  local player = start(t)
  drop_on("acid_cloud", player)
  t:ticks(60)
  t:equal(player.health, 3.5)
end

function tests.the_waves_wait_while_it_is_paused(t)
  start(t)
  t:press("escape")
  t:ticks(300)
  t:equal(world.count("enemy"), 0)
  t:press("escape")
  t:wait_until(function() return world.count("enemy") > 0 end, 3)
end

function tests.a_pad_flies_fires_and_opens_the_options(t)
  local player = start(t)
  local x = player.x
  t:press("pad:left", 10, 1)
  assert(player.x < x, "the pad should steer")
  t:press("pad:south", 1, 1)
  t:equal(world.count("bullet"), 1)
  for _, button in ipairs({ "pad:start", "pad:down", "pad:down", "pad:south" }) do
    t:press(button, 1, 1)
  end
  t:equal(ui.options_open, true)
end

return tests
