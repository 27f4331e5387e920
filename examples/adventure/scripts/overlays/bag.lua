-- The inventory: a grid of icons, and a line about the one in focus.

local overlay = require("shared.overlay")
local progress = require("shared.progress")

local SLOT = { w = 44, h = 26 }

---@class Bag: hotcel.Entity
---@field hero Hero
local Bag = {}

---@return string[]
local function carried_items()
  local items = {}
  for _, item in ipairs(data.bag.order) do
    if progress.has(item) then
      table.insert(items, item)
    end
  end
  return items
end

---@param item? string
local function describe(item)
  local x = camera.w / 2
  draw.panel("panel", x - 115, 122, 230, 42)
  if item then
    draw.text(tr("items." .. item .. ".name"), x, 130, { align = "center", color = data.colors.gold })
    draw.text(tr("items." .. item .. ".about"), x, 143, { align = "center", color = data.colors.paper })
  else
    draw.text(tr("menu.empty"), x, 137, { align = "center", color = data.colors.paper })
  end
end

function Bag:update()
  if input.pressed("bag") then
    overlay.close(self)
  end
end

---@param item string
function Bag:use_item(item)
  local heals = data.items[item].heals
  if heals and self.hero.health < self.hero.max_health then
    progress.add(item, -1)
    self.hero:heal(heals)
    sound.play("sounds/pickup", { pitch = 0.7 })
  else
    sound.play("sounds/locked")
  end
end

---@param item? string
---@return boolean is_focused
function Bag:slot(item)
  local count = item and progress.count(item) or 0
  local is_chosen, is_focused = ui.button(count > 1 and count or "", {
    icon = item and data.items[item].icon,
    w = SLOT.w,
    h = SLOT.h,
  })
  if is_chosen and item then
    self:use_item(item)
  end
  return is_focused
end

function Bag:draw_ui()
  overlay.draw_veil()
  local items, focused = carried_items(), nil
  local layout = { title = tr("menu.bag"), columns = data.bag.columns, x = camera.w / 2, y = 118, anchor = { 0.5, 1 } }
  local goes_back = ui.menu("bag", layout, function()
    for index = 1, data.bag.slots do
      if self:slot(items[index]) then
        focused = items[index]
      end
    end
  end)
  describe(focused)
  if goes_back then
    overlay.close(self)
  end
end

return Bag
