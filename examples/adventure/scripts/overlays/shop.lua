local overlay = require("shared.overlay")
local progress = require("shared.progress")
local story = require("shared.story")

---@class Shop: hotcel.Entity
local Shop = {}

function Shop:draw_ui()
  overlay.draw_veil()
  local potion, coins = data.items.potion, progress.count("coin")
  local goes_back = ui.menu("shop", { title = tr("menu.purse", { count = coins }) }, function()
    if ui.button(tr("menu.buy", { price = potion.price }), { icon = potion.icon, disabled = coins < potion.price }) then
      overlay.close(self)
      progress.add("coin", -potion.price)
      story.give("potion", 1)
    end
    if ui.button(tr("menu.leave")) then
      overlay.close(self)
    end
  end)
  if goes_back then
    overlay.close(self)
  end
end

return Shop
