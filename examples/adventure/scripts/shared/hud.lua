local progress = require("shared.progress")

local colors = data.colors

local hud = {}

--- Centred, and outlined to be read over the world.
---@param text string
---@param y number
---@param options? hotcel.TextOptions
function hud.caption(text, y, options)
  options = options or {}
  options.align, options.outline = "center", colors.ink
  options.color = options.color or colors.paper
  draw.text(text, camera.w / 2, y, options)
end

--- What stands for `{use}` and the like in a phrase.
---@return table<string, string|number>
function hud.button_labels()
  return { use = input.label("use"), attack = input.label("attack"), bag = input.label("bag") }
end

---@param hero Hero
function hud.draw_status(hero)
  for heart = 1, hero.max_health / 2 do
    local halves = hero.health - (heart - 1) * 2
    local sprite = halves >= 2 and "heart" or halves == 1 and "heart_half" or "heart_empty"
    draw.sprite(sprite, heart * 12 - 7, 5)
  end
  draw.sprite("coin", camera.w - 36, 2, { time = 0 })
  draw.text(progress.count("coin"), camera.w - 20, 4, { color = colors.paper, outline = colors.ink })
  if progress.has("key") then
    draw.sprite("key", camera.w - 52, 2)
  end
end

---@param share number From 0 to 1.
function hud.draw_boss_bar(share)
  local width = 120
  local x = (camera.w - width) / 2
  draw.panel("button", x - 3, 4, width + 6, 11)
  draw.rect(x, 7, width * share, 5, colors.red)
end

return hud
