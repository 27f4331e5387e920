local advice = require("klondike.advice")
local board = require("shared.board")
local player = require("tests.lib.player")
local results = require("shared.results")
local round = require("shared.round")

local tests = {}

---@param t hotcel.Test
function tests.deal_14_is_won_from_the_title_to_the_results(t)
  t:ticks(2)
  t:screen("title")
  player.start(t, "#14")
  t:screen("deal_14")
  while not advice.is_decided(player.position()) do
    player.move(t)
  end
  t:wait_until(function() return world.count("win_menu") > 0 end)
  t:ticks(2)
  t:type("Skipper")
  t:press("enter")
  t:wait_until(function() return world.count("results_menu") > 0 end)
  local best = results.read().best
  t:equal({ #best, best[1].name, best[1].deal }, { 1, "Skipper", 14 })
  t:equal(round.unfinished(), nil)
end

---@param t hotcel.Test
function tests.a_wrong_drop_glides_back(t)
  player.start(t, "14")
  local card = board.top(player.position(), "column_7")
  local x, y = card.x, card.y
  player.drag(t, card, board.top(player.position(), "waste"))
  t:equal({ card.x, card.y, #round.unfinished().moves }, { x, y, 0 })
end

---@param t hotcel.Test
function tests.a_saved_game_goes_on_and_can_be_undone_to_its_deal(t)
  player.start(t, "14")
  local dealt = player.position()
  for _ = 1, 12 do
    player.move(t)
  end
  t:level("title")
  t:ticks(2)
  t:press("pad:south", 1, 1)
  player.wait_for_the_deal(t)
  t:equal(#round.unfinished().moves, 12)
  for _ = 1, 13 do
    t:click(36, 190)
  end
  t:equal(player.position(), dealt)
  t:equal(board.top(dealt, "stock").sprite, "card_back")
end

---@param t hotcel.Test
function tests.a_hint_rings_a_card_and_its_place(t)
  player.start(t, "14")
  local position = player.position()
  local move = assert(advice.hint(position))
  t:click(36, 213)
  local rings = world.all("highlight")
  t:equal(rings[1].x + 2, board.top(position, move.from).x)
  t:equal(rings[2].x + 2, board.top(position, move.to).x)
end

return tests
