local bar = require("shared.bar")
local record = require("shared.record")

local colors = data.colors

---@class Hud: hotcel.Entity
local Hud = {}

---@param text string
---@param x number
---@param y number
---@param align "left"|"center"|"right"
local function caption(text, x, y, align)
  draw.text(text, x, y, { align = align, color = colors.white, outline = colors.night })
end

function Hud:init()
  self.hero = world.find("hero") --[[@as Hero]]
  self.news, self.news_left = "", 0
end

---@param news string
function Hud:announce(news)
  self.news, self.news_left = news, 4
  self:tween(self.news_left, { news_left = 0 })
end

function Hud:draw_ui()
  local hero, middle = self.hero, camera.w / 2
  draw.rect(0, 0, camera.w, 23, { color = colors.night, alpha = 0.65 })
  bar(4, 4, camera.w - 8, hero.experience / hero:level_cost(), colors.blue)
  caption("Level " .. hero.level, 5, 10, "left")
  caption("Dawn in " .. record.clock(math.max(data.night.seconds - hero.age, 0)), middle, 10, "center")
  caption(hero.kills .. " burnt", camera.w - 5, 10, "right")
  local boss = world.all("boss")[1]
  if boss then
    bar(middle - 80, 27, 160, boss.health / boss.max_health, colors.violet)
  end
  local alpha = math.min(self.news_left, 1)
  draw.text(self.news, middle, 38, { align = "center", color = colors.gold, outline = colors.night, alpha = alpha })
  self:draw_upgrades()
end

function Hud:draw_upgrades()
  local x, y = 5, camera.h - 22
  for _, upgrade in ipairs(data.upgrades) do
    local rank = self.hero.ranks[upgrade.name]
    if rank then
      draw.rect(x - 2, y - 2, 23, 21, { color = colors.night, alpha = 0.65 })
      draw.sprite(upgrade.icon, x, y)
      caption(tostring(rank), x + 20, y + 8, "right")
      x = x + 24
    end
  end
end

return Hud
