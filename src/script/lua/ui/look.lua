-- Draws the parts of widgets, as `[ui]` in game.toml says.

local catalog = require("catalog")
local draw = require("api.draw")
local sound = require("api.sound")

local DEFAULTS = { color = "#e8ecf4", accent = "#ffd166", dim = "#7d869c", background = "#161a26", padding = 8, spacing = 2 }
local PLAIN_BUTTON = "#ffffff1c"

---@class Look
---@field theme table<string, any>
---@field INSET integer Pixels between a widget's sides and what is in it.
local look = { INSET = 5 }

look.theme = setmetatable({}, {
  __index = function(_, key)
    return catalog.theme[key] or DEFAULTS[key]
  end,
})
local theme = look.theme

---@param key "move_sound"|"accept_sound"|nil
function look.play(key)
  if key and theme[key] then
    sound.play(theme[key])
  end
end

---@param text string
---@param width number?
---@return number w
---@return number h
function look.measure(text, width)
  return draw.measure(text, { font = theme.font, width = width and math.max(width, 0) })
end

---@return number
function look.line_height()
  return (select(2, look.measure("")))
end

---The height of a widget that holds one line.
---@return number
function look.row_height()
  return look.line_height() + 4
end

---@param widget Widget
---@return hotcel.Color
function look.ink(widget)
  return widget.marks.focused and theme.accent or widget.takes_input and theme.color or theme.dim
end

---@param text string
---@param x number
---@param y number
---@param color hotcel.Color
---@param align "left"|"center"|"right"|nil
---@param width number?
function look.text(text, x, y, color, align, width)
  draw.text(text, x, y, { font = theme.font, color = color, align = align, width = width and math.max(width, 0) })
end

---One line, halfway down a widget.
---@param widget Widget
---@param text string
---@param x number
---@param align "left"|"center"|"right"|nil
---@param color hotcel.Color?
function look.line(widget, text, x, align, color)
  look.text(text, x, widget.y + math.floor((widget.h - look.line_height()) / 2), color or look.ink(widget), align)
end

---@param area { x: number, y: number, w: number, h: number }
---@param sprite string?
---@param fill hotcel.Color
---@param edge hotcel.Color?
local function frame(area, sprite, fill, edge)
  if sprite then
    draw.panel(sprite, area.x, area.y, area.w, area.h)
    return
  end
  draw.rect(area.x, area.y, area.w, area.h, fill)
  if edge then
    draw.rect(area.x, area.y, area.w, area.h, { color = edge, outline = 1 })
  end
end

---@param area { x: number, y: number, w: number, h: number }
function look.panel(area)
  frame(area, theme.panel, theme.background, theme.dim)
end

---@param area { x: number, y: number, w: number, h: number }
---@param is_focused boolean?
function look.backing(area, is_focused)
  frame(area, is_focused and theme.focused or theme.button, PLAIN_BUTTON, is_focused and theme.accent or nil)
end

---The backing and the label of a widget whose right half is its control.
---@param widget Widget
---@return number left
---@return number width
function look.labelled(widget)
  look.backing(widget, widget.marks.focused)
  look.line(widget, widget.label, widget.x + look.INSET)
  local left, width = look.control_in(widget.label, widget.w)
  return widget.x + left, width
end

---@param label string
---@param width number The widget's.
---@return number left From the widget's.
---@return number width
function look.control_in(label, width)
  local left = label == "" and look.INSET or math.floor(width / 2)
  return left, math.max(width - look.INSET - left, 1)
end

---The size of such a widget.
---@param label string
---@param control number The least width that its control needs.
---@return number w
---@return number h
function look.labelled_size(label, control)
  local half = math.max(look.measure(label) + look.INSET * 2, control + look.INSET)
  return label == "" and control + look.INSET * 2 or half * 2, look.row_height()
end

return look
