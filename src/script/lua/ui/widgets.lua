-- The plain widgets: how large each is, how it is drawn, and what input does to its value.

local catalog = require("catalog")
local draw = require("api.draw")
local focus = require("ui.focus")
local look = require("ui.look")
local menus = require("ui.menus")
local native = require("native")

local floor, max, min, theme, INSET = math.floor, math.max, math.min, look.theme, look.INSET

local widgets = {}

local SIDEWAYS, STEPS = { left = true, right = true }, { left = -1, right = 1, up = -1, down = 1 }

---@param widget Widget
---@return boolean
local function is_chosen(widget)
  local chosen = widget.marks.accepted or widget.marks.clicked or false
  look.play(chosen and "accept_sound" or nil)
  return chosen
end

---@type WidgetKind
local LABEL = {
  size = function(widget, width)
    return look.measure(widget.label, width)
  end,
  paint = function(widget)
    local x = widget.x + floor(widget.w * ({ left = 0, center = 0.5, right = 1 })[widget.align])
    look.text(widget.label, x, widget.y, widget.color or theme.color, widget.align, widget.w)
  end,
}

---@param label string
---@param options hotcel.LabelOptions
function widgets.label(label, options)
  local widget = menus.widget(LABEL, options, false)
  widget.label, widget.color, widget.align = label, options.color, options.align or "center"
  menus.finish(widget)
end

---The room that a button's icon takes, and the height of its words.
---@param widget Widget
---@param width number?
---@return number indent
---@return number height
local function button_parts(widget, width)
  local indent = widget.icon and widget.icon.w + (widget.label == "" and 0 or INSET - 1) or 0
  local detail = widget.detail and select(2, look.measure(widget.detail, width and width - indent - INSET * 2)) or 0
  return indent, look.line_height() + detail
end

---@type WidgetKind
local BUTTON = {
  size = function(widget, width)
    local indent, height = button_parts(widget, width)
    local words = max(look.measure(widget.label), (look.measure(widget.detail or "")))
    return indent + words + INSET * 2, max(height, widget.icon and widget.icon.h or 0) + (widget.detail and 8 or 4)
  end,
  paint = function(widget)
    look.backing(widget, widget.marks.focused)
    local indent, height = button_parts(widget, widget.w)
    local x = widget.x + (widget.detail and INSET or floor((widget.w - indent - look.measure(widget.label)) / 2))
    local y, sunk = widget.y + floor((widget.h - height) / 2), widget.marks.dragged and 1 or 0
    if widget.icon then
      draw.sprite(widget.icon.name, x, widget.y + floor((widget.h - widget.icon.h) / 2) + sunk, { alpha = widget.takes_input and 1 or 0.4 })
    end
    look.text(widget.label, x + indent, y + sunk, look.ink(widget))
    if widget.detail then
      look.text(widget.detail, x + indent, y + look.line_height() + sunk, theme.dim, "left", widget.w - indent - INSET * 2)
    end
  end,
}

---@param label string
---@param options hotcel.ButtonOptions
---@return boolean chosen
---@return boolean focused
function widgets.button(label, options)
  local widget = menus.widget(BUTTON, options, true)
  widget.label, widget.detail, widget.icon = label, options.detail, catalog.sprites.items[catalog.sprites.ids[options.icon]]
  menus.finish(widget)
  return is_chosen(widget), widget.marks.focused == true
end

---@type WidgetKind
local TOGGLE = {
  size = function(widget)
    return look.measure(widget.label) + look.row_height() + INSET * 2, look.row_height()
  end,
  paint = function(widget)
    local left, width = look.labelled(widget)
    local side = look.line_height() - 3
    local x, y = left + width - side, widget.y + floor((widget.h - side) / 2)
    draw.rect(x, y, side, side, theme.background)
    draw.rect(x, y, side, side, { color = look.ink(widget), outline = 1 })
    draw.rect(x + 2, y + 2, side - 4, side - 4, { color = theme.accent, alpha = widget.value and 1 or 0 })
  end,
}

---@param label string
---@param value boolean
---@param options hotcel.WidgetOptions
---@return boolean
function widgets.toggle(label, value, options)
  local widget = menus.widget(TOGGLE, options, true)
  widget.label, widget.value = label, value ~= is_chosen(widget)
  menus.finish(widget)
  return widget.value
end

---@type WidgetKind
local SLIDER = {
  size = function(widget)
    return look.labelled_size(widget.label, 60)
  end,
  paint = function(widget)
    local left, width = look.labelled(widget)
    local middle = widget.y + floor(widget.h / 2)
    draw.rect(left, middle - 2, width, 4, theme.background)
    draw.rect(left, middle - 1, floor(width * widget.share), 2, theme.accent)
    draw.rect(left + floor((width - 3) * widget.share), middle - 4, 3, 8, look.ink(widget))
  end,
}

---@param label string
---@param value number
---@param low number
---@param high number
---@param step number
---@param options hotcel.WidgetOptions
---@return number
function widgets.slider(label, value, low, high, step, options)
  local widget = menus.widget(SLIDER, options, true)
  local marks, wanted = widget.marks, nil
  if marks.direction then
    wanted = value + step * STEPS[marks.direction]
  elseif marks.dragged then
    local left, width = look.control_in(label, marks.size[1])
    -- A press on the label only gives it the focus.
    if focus.buttons["mouse:left"] == "pressed" then
      widget.memory.is_held = marks.pointer[1] >= left - INSET
    end
    wanted = widget.memory.is_held and low + (high - low) * (marks.pointer[1] - left) / width or nil
  end
  -- By way of text, so that three steps of 0.1 are 0.3.
  local result = wanted and max(low, min(high, tonumber(string.format("%.12g", low + floor((wanted - low) / step + 0.5) * step)) --[[@as number]])) or value
  look.play(result ~= value and "move_sound" or nil)
  widget.label, widget.keeps, widget.share = label, SIDEWAYS, max(0, min(1, (result - low) / (high - low)))
  menus.finish(widget)
  return result
end

---@param items string[]
---@return number
local function widest(items)
  local width = 0
  for index = 1, min(#items, 200) do
    width = max(width, (look.measure(tostring(items[index]))))
  end
  return width
end

---@type WidgetKind
local CHOICE = {
  size = function(widget)
    return look.labelled_size(widget.label, widest(widget.items) + look.measure("<  >"))
  end,
  paint = function(widget)
    local left, width = look.labelled(widget)
    look.line(widget, "<", left)
    look.line(widget, tostring(widget.items[widget.index] or ""), left + floor(width / 2), "center")
    look.line(widget, ">", left + width, "right")
  end,
}

---@param label string
---@param items string[]
---@param index integer
---@param options hotcel.WidgetOptions
---@return integer
function widgets.choice(label, items, index, options)
  local widget = menus.widget(CHOICE, options, #items > 0)
  local marks = widget.marks
  local step = STEPS[marks.direction] or marks.accepted and 1
  if marks.clicked then
    local left, width = look.control_in(label, marks.size[1])
    step = marks.pointer[1] >= left and marks.pointer[1] < left + width / 3 and -1 or 1
  end
  look.play(step and "move_sound" or nil)
  widget.label, widget.keeps, widget.items, widget.index = label, SIDEWAYS, items, step and (index + step - 1) % #items + 1 or index
  menus.finish(widget)
  return widget.index
end

---@type WidgetKind
local LIST = {
  size = function(widget)
    return widest(widget.items) + (widget.notes and widest(widget.notes) + INSET * 2 or 0) + INSET * 3, widget.rows * look.line_height() + 4
  end,
  paint = function(widget)
    local top, line, count = widget.memory.top, look.line_height(), #widget.items
    look.backing(widget)
    if widget.marks.focused then
      look.backing({ x = widget.x, y = widget.y + (widget.index - top - 1) * line, w = widget.w, h = line + 4 }, true)
    end
    draw.clip(widget.x + 2, widget.y + 2, max(widget.w - 4, 0), max(widget.h - 4, 0))
    for index = top + 1, min(top + widget.rows, count) do
      local y, is_selected = widget.y + 2 + (index - top - 1) * line, index == widget.index
      local color = is_selected and look.ink(widget) or widget.takes_input and theme.color or theme.dim
      draw.rect(widget.x, y, widget.w, line, { color = theme.background, alpha = is_selected and not widget.marks.focused and 0.7 or 0 })
      look.text(tostring(widget.items[index]), widget.x + INSET, y, color)
      look.text(tostring(widget.notes and widget.notes[index] or ""), widget.x + widget.w - INSET * 2, y, is_selected and color or theme.dim, "right")
    end
    if count > widget.rows then
      draw.rect(widget.x + widget.w - 5, widget.y + 2 + floor((widget.h - 4) * top / count), 2, max(math.ceil((widget.h - 4) * widget.rows / count), 3), theme.dim)
    end
    draw.unclip()
  end,
}

---@param items string[]
---@param index integer
---@param options hotcel.ListOptions
---@return integer index
---@return boolean chosen
function widgets.list(items, index, options)
  local widget, rows = menus.widget(LIST, options, #items > 0), floor(options.rows or 5)
  local marks, top, before = widget.marks, widget.memory.top or 0, index
  local wheel = marks.pointer and native.call.wheel(native.simulation, 1) or 0
  top = max(0, min(#items - rows, top - (wheel > 0 and math.ceil(wheel) or floor(wheel))))
  if marks.pointer and (focus.pointer_moved or wheel ~= 0 or marks.dragged or marks.clicked) then
    local row = max(0, min(rows - 1, floor((marks.pointer[2] - 2) / look.line_height())))
    index, marks.clicked = top + row + 1, marks.clicked and top + row < #items
  end
  index = max(1, min(#items, floor(index) + (STEPS[marks.direction] or 0)))
  look.play(index ~= before and marks.focused and "move_sound" or nil)
  widget.memory.top, widget.keeps = max(index - rows, min(top, index - 1)), { up = index > 1, down = index < #items }
  widget.items, widget.notes, widget.index, widget.rows = items, options.notes, index, rows
  menus.finish(widget)
  return index, is_chosen(widget)
end

return widgets
