-- Gathers a menu's widgets, and then lays them out and draws them, so that it fits them in its very first tick.

local expect = require("expect")
local focus = require("ui.focus")
local look = require("ui.look")
local native = require("native")
local run = require("run")

local floor, max, theme = math.floor, math.max, look.theme

---@class WidgetKind
---@field size fun(widget: Widget, width: number?): number, number What it would like, or the height that goes with a width.
---@field paint fun(widget: Widget)

---@class Menus
---@field open Menu? The one whose body is running.
local menus = {}

local NO_DIRECTIONS = {}

---@param kind WidgetKind
---@param options hotcel.WidgetOptions
---@param takes_input boolean
---@return Widget
function menus.widget(kind, options, takes_input)
  if not run.drawing_ui or run.loading then
    expect.playing("`ui`")
    expect.fail("widgets belong in `draw_ui`")
  end
  expect.type(options.disabled or false, "boolean", "`disabled`")
  expect.length(options.w or 0, "`w`")
  expect.length(options.h or 0, "`h`")
  if not menus.open then
    expect.number(options.x, "outside `ui.menu`, a widget's `x`")
    expect.number(options.y, "outside `ui.menu`, a widget's `y`")
  elseif options.x or options.y then
    expect.fail("a menu places its widgets, so they take no `x` or `y`")
  end
  local widget = { kind = kind, x = options.x or 0, y = options.y or 0, w = 0, h = 0, keeps = NO_DIRECTIONS }
  widget.least_w, widget.least_h, widget.takes_input = options.w, options.h, takes_input and not options.disabled
  widget.is_disabled = options.disabled
  focus.enrol(widget, menus.open)
  return widget
end

---A widget in no menu is drawn at once.
---@param widget Widget
function menus.finish(widget)
  if not menus.open then
    widget.w = widget.least_w or widget.kind.size(widget)
    widget.h = widget.least_h or select(2, widget.kind.size(widget, widget.w))
    widget.kind.paint(widget)
  end
end

---Places the widgets from 0, 0.
---@param menu Menu
---@param columns integer
---@param width number? Of them all.
---@param limits number[] The least and the most that it may be, if it is not given.
---@return number w
---@return number h
local function lay_out(menu, columns, width, limits)
  local gaps = theme.spacing * (columns - 1)
  if not width then
    width = limits[1]
    for _, widget in ipairs(menu) do
      width = max(width, math.ceil(widget.least_w or widget.kind.size(widget)) * columns + gaps)
    end
    width = math.min(width, limits[2])
  end
  local cell, y = max(floor((width - gaps) / columns), 0), 0
  for first = 1, #menu, columns do
    local last, height = math.min(first + columns - 1, #menu), 0
    for position = first, last do
      height = max(height, math.ceil(menu[position].least_h or select(2, menu[position].kind.size(menu[position], cell))))
    end
    for position = first, last do
      local widget = menu[position]
      widget.x, widget.y, widget.w, widget.h = (position - first) * (cell + theme.spacing), y, cell, height
    end
    y = y + height + theme.spacing
  end
  return width, max(y - theme.spacing, 0)
end

---@param menu Menu
---@param options hotcel.MenuOptions
local function paint(menu, options)
  local screen_w, screen_h = native.call.view_size(native.simulation, 0), native.call.view_size(native.simulation, 1)
  local padding, title = options.panel == false and 0 or theme.padding, options.title
  local heading, limits = title and look.row_height() or 0, { title and look.measure(title) or 0, screen_w - padding * 2 }
  local w, h = lay_out(menu, floor(options.columns or 1), options.w and options.w - padding * 2, limits)
  local area, anchor = { w = w + padding * 2, h = h + heading + padding * 2 }, options.anchor or { options.x and 0 or 0.5, options.y and 0 or 0.5 }
  area.x, area.y = floor((options.x or screen_w / 2) - area.w * anchor[1]), floor((options.y or screen_h / 2) - area.h * anchor[2])

  local focused = focus.show(menu)
  if area.h > screen_h then
    -- It slides, to keep the focus on the screen.
    area.y = floor((screen_h - area.h) * (focused and focused.y / max(menu[#menu].y, 1) or 0))
  end
  if options.panel ~= false then
    look.panel(area)
  end
  if title then
    look.text(title, area.x + floor(area.w / 2), area.y + padding, theme.accent, "center")
  end
  menus.open = nil
  for _, widget in ipairs(menu) do
    widget.x, widget.y = widget.x + area.x + padding, widget.y + area.y + padding + heading
    widget.kind.paint(widget)
  end
end

---@param menu Menu
---@param options hotcel.MenuOptions
---@param body function
---@param ... any
function menus.run(menu, options, body, ...)
  menus.open = menu
  body(...)
  paint(menu, options)
end

return menus
