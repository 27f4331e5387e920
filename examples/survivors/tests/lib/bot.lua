-- Plays by the keys: it shies from enemies, makes for pickups, and takes the upgrades that it likes best.

local LIKING = { Ember = 7, Flare = 6, ["Hot Oil"] = 5, ["Short Wick"] = 4, Spark = 3, Lodestone = 2 }

local bot = {}

---@param t hotcel.Test
---@param hero Hero
local function steer(t, hero)
  local dx, dy = 0, 0
  local pickup = world.nearest(hero.cx, hero.cy, "pickup")
  if pickup then
    local angle = math.rad(hero:angle_to(pickup))
    dx, dy = math.cos(angle), math.sin(angle)
  end
  for _, enemy in ipairs(world.in_circle(hero.cx, hero.cy, 36, "enemy")) do
    local angle, fear = math.rad(hero:angle_to(enemy)), 90 * enemy.damage / (hero:distance_to(enemy) + 1) ^ 2
    dx, dy = dx - math.cos(angle) * fear, dy - math.sin(angle) * fear
  end
  t:hold("left", dx < -0.3)
  t:hold("right", dx > 0.3)
  t:hold("up", dy < -0.3)
  t:hold("down", dy > 0.3)
end

---@param t hotcel.Test
---@param offers table[]
local function choose(t, offers)
  for _, action in ipairs({ "left", "right", "up", "down" }) do
    t:hold(action, false)
  end
  t:ticks(2)
  local best = 1
  for index, offer in ipairs(offers) do
    if (LIKING[offer.name] or 0) > (LIKING[offers[best].name] or 0) then
      best = index
    end
  end
  for _ = 2, best do
    t:press("ui_down")
  end
  t:press("ui_accept")
end

---@param t hotcel.Test
---@param is_done fun(): any
function bot.play_until(t, is_done)
  local hero = world.find("hero") --[[@as Hero]]
  while not is_done() do
    local menu = world.all("level_up_menu")[1]
    if menu then
      choose(t, menu.offers)
    else
      steer(t, hero)
      t:ticks(6)
    end
  end
end

return bot
