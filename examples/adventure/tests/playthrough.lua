local Bot = require("tests.lib.bot")

local tests = {}

---@param t hotcel.Test
function tests.from_the_title_to_the_ending(t)
  local bot = Bot.new(t)
  t:ticks(2)
  t:screen("title")
  t:press("ui_accept")
  bot:wait_for_transition()

  bot:use("elder")
  bot:walk_to(112, 168)
  bot:push_door("house_door")
  bot:use("sword_chest")
  bot:push_door("way_out")
  bot:walk_to(112, 168)
  bot:use("fisher", "down")
  bot:walk_to(280, 184)
  bot:walk_to(520, 184)
  bot:push_door("cave_door")

  bot:defeat_all("enemy")
  bot:use("cave_chest", "down")
  bot:push_door("hall_door")
  bot:defeat_all("enemy")
  bot:push_door("crypt_door")
  bot:defeat_all("enemy")
  for _, torch in ipairs(world.all("cold_torch")) do
    bot:use(torch, torch.y < 100 and "up" or "down")
  end
  bot:walk_to(176, 152)
  bot:use("key_chest")
  bot:push_door("way_out")
  bot:defeat_all("enemy")
  bot:push_door("lair_door") -- unlocks it
  bot:push_door("lair_door")

  bot:defeat_all("crab_king")
  bot:use("bell")
  bot:wait_for_transition()
  t:equal(game.level, "ending")
  t:ticks(240)
  t:press("ui_accept")
  bot:wait_for_transition()
  t:equal(game.level, "title")
end

return tests
