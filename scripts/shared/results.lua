-- The card that ends a flight.

local hud = require("shared.hud")
local score = require("shared.score")
local text = require("shared.text")

local colors = data.colors

local CARDS = {
  victory = { title = "VICTORY", color = colors.gold, line = "The islands sleep safe" },
  defeat = { title = "GAME OVER", color = colors.red, line = "Lost over the sea" },
}

local results = {}

---@param outcome "victory"|"defeat"
---@param is_record boolean
function results.draw(outcome, is_record)
  local card, middle = CARDS[outcome], camera.w / 2
  hud.panel(88, 156)
  text.center(card.title, middle, 98, card.color, 3)
  text.center(card.line, middle, 132, colors.pale)
  text.center(score.format(game.state.score), middle, 152, colors.white, 2)
  text.center(is_record and "NEW BEST!" or "BEST " .. score.format(game.state.best), middle, 175, colors.cyan)
  ui.menu("results", { x = middle, y = 192, anchor = { 0.5, 0 }, panel = false }, function()
    if ui.button("Fly again") then game.go("flight", nil, "night") end
    if ui.button("Back to title") then game.go("title", nil, "night") end
  end)
end

return results
