local score = require("shared.score")

local colors = data.colors
local MARGIN = 6

local hud = {}

---@param player Player
function hud.status(player)
  for heart = 1, player.max_health do
    local x = MARGIN + (heart - 1) * 11
    draw.sprite("ui/heart_empty", x, MARGIN)
    if player.health >= heart then
      draw.sprite("ui/heart", x, MARGIN)
    elseif player.health > heart - 1 then
      draw.sprite("half_heart", x, MARGIN)
    end
  end
  local style = { align = "right", color = colors.white, shadow = colors.shadow }
  draw.text(score.format(game.state.score), camera.w - MARGIN, MARGIN - 1, style)
end

---@param boss Boss
function hud.boss_bar(boss)
  local x, y, w, h = 72, MARGIN + 2, 114, 4
  draw.rect(x - 1, y - 1, w + 2, h + 2, colors.shadow)
  draw.rect(x, y, w, h, colors.panel)
  draw.rect(x, y, math.ceil(w * boss.health / boss.max_health), h, colors.pink)
end

---A dark band across the screen.
---@param y number
---@param h number
function hud.panel(y, h)
  draw.rect(0, y, camera.w, h, { color = colors.shadow, alpha = 0.7 })
  draw.rect(0, y, camera.w, 1, colors.panel)
  draw.rect(0, y + h - 1, camera.w, 1, colors.panel)
end

return hud
