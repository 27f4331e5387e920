local upgrades = require("shared.upgrades")

---@class LevelUpMenu: hotcel.Entity
local LevelUpMenu = {}

function LevelUpMenu:init()
  self.offers = upgrades.offer(self.hero, 3)
  sound.play("sounds/level_up")
end

function LevelUpMenu:draw_ui()
  local hero = self.hero
  ui.menu("level_up", { title = "Level " .. hero.level, w = 260 }, function()
    for _, upgrade in ipairs(self.offers) do
      local label = ("%s %d"):format(upgrade.name, upgrades.rank(hero, upgrade) + 1)
      if ui.button(label, { icon = upgrade.icon, detail = upgrade.detail }) then
        upgrades.take(hero, upgrade)
        particles.burst("sparks", hero.cx, hero.cy)
        self:remove()
      end
    end
  end)
end

return LevelUpMenu
