local round = require("shared.round")

local colors = data.colors

local FANS = {
  { x = 70, cards = { "spades_11", "hearts_12", "clubs_13" } },
  { x = 368, cards = { "card_back", "diamonds_1", "spades_1" } },
}

---@class Title: hotcel.Timers
local Title = {}

---@param args? { place: integer } After a win, its place among the results.
function Title:init(args)
  self.unfinished = round.unfinished()
  if args then
    world.spawn("results_menu", { selected = args.place })
  end
end

function Title:draw()
  draw.sprite("logo", (camera.w - draw.size("logo")) / 2, 12)
  for _, fan in ipairs(FANS) do
    for index, card in ipairs(fan.cards) do
      local side, sway = index - 2, math.sin(game.time + fan.x + index * 0.7) * 3
      draw.sprite(card, fan.x + side * 22, 142 + math.abs(side) * 8 + sway)
    end
  end
end

function Title:draw_ui()
  if world.count("menu") > 0 then
    return
  end
  ui.menu("title", { x = camera.w / 2, y = 108, anchor = { 0.5, 0 }, w = 140 }, function()
    if ui.button("Continue", { disabled = not self.unfinished }) then game.go("play", self.unfinished, "tide") end
    if ui.button("New game") then world.spawn("new_game_menu") end
    if ui.button("Best results") then world.spawn("results_menu") end
    if ui.button("Options") then ui.open_options() end
    if ui.button("Quit") then game.quit() end
  end)
  local help = "Drag cards, or click one to send it where it can go."
  draw.text(help, camera.w / 2, camera.h - 16, { align = "center", color = colors.dim, shadow = colors.shadow })
end

return Title
