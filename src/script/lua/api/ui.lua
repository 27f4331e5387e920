local catalog = require("catalog")
local expect = require("expect")
local field = require("ui.field")
local focus = require("ui.focus")
local menus = require("ui.menus")
local namespace = require("namespace")
local options_menu = require("ui.options")
local options_of = require("options")
local run = require("run")
local widgets = require("ui.widgets")

---Menus and widgets, made anew in each `draw_ui`. A widget takes its present value and returns the new one.
---In a menu it works by mouse, keys and pad; outside one it needs `x` and `y`, and works by mouse.
---@class hotcel.Ui
---@field has_pointer boolean Whether a menu is open or the pointer is on a widget, so that the game would not see a click. Read only.
---@field options_open boolean Whether the options menu is open. Read only.
local ui = {}

---@class hotcel.MenuOptions
---@field title? string
---@field x? number Default: the middle of the screen.
---@field y? number
---@field anchor? number[] The point of it that is at `x, y`, as shares of its size. Default: the top left.
---@field w? number Default: what its widgets need.
---@field columns? integer Its widgets fill so many, row by row. Default: 1.
---@field panel? boolean Whether it has a background. Default: true.

---@class hotcel.WidgetOptions
---@field x? number
---@field y? number
---@field w? number In a menu, the least that it takes.
---@field h? number
---@field disabled? boolean

---@class hotcel.LabelOptions: hotcel.WidgetOptions
---@field align? "left"|"center"|"right" Default: `"center"`.
---@field color? hotcel.Color

---@class hotcel.ButtonOptions: hotcel.WidgetOptions
---@field icon? hotcel.Sprite
---@field detail? string More text, under its label.

---@class hotcel.SliderOptions: hotcel.WidgetOptions
---@field min? number Default: 0.
---@field max? number Default: 1.
---@field step? number Default: a twentieth of the range.

---@class hotcel.ListOptions: hotcel.WidgetOptions
---@field rows? integer How many show at once. Default: 5.
---@field notes? string[] One for the right of each row.

---@class hotcel.FieldOptions: hotcel.WidgetOptions
---@field placeholder? string Shown while it is empty.
---@field limit? integer The most characters. Default: 64.
---@field characters? string The only ones that it takes, such as `"0123456789"`.

local MENU, WIDGET, LABEL = options_of("MenuOptions"), options_of("WidgetOptions"), options_of("LabelOptions")
local BUTTON, SLIDER = options_of("ButtonOptions"), options_of("SliderOptions")
local LIST, FIELD = options_of("ListOptions"), options_of("FieldOptions")
local ALIGNMENTS = { left = true, center = true, right = true }

---Lays out the widgets that `body` makes. The last menu of a tick has the input, and actions do not see the presses that it takes.
---@param id string Tells it from other menus, so that it keeps its focus.
---@param options? hotcel.MenuOptions
---@param body fun()
---@return boolean goes_back Whether the player has pressed `ui_back` in it.
function ui.menu(id, options, body)
  expect.playing("`ui`")
  if not run.drawing_ui or menus.open then
    expect.fail(menus.open and "a menu cannot be inside another" or "menus belong in `draw_ui`")
  end
  expect.type(id, "string", "ui.menu: `id`")
  options = MENU(options)
  expect.type(body, "function", "ui.menu: `body`")
  expect.type(options.title or "", "string", "`title`")
  expect.number(options.x or 0, "`x`")
  expect.number(options.y or 0, "`y`")
  expect.numbers(options.anchor or { 0, 0 }, 2, "`anchor`")
  expect.length(options.w or 0, "`w`")
  expect.between(options.columns or 1, 1, 1000, "`columns`")
  expect.type(options.panel or false, "boolean", "`panel`")
  if options_menu.page then
    return false
  end
  menus.run({ id = " " .. id }, options, body)
  return focus.goes_back and focus.active.id == " " .. id
end

---Text, which wraps.
---@param text string|number
---@param options? hotcel.LabelOptions|hotcel.Color
function ui.label(text, options)
  options = LABEL(options)
  expect.color(options.color or "#fff", "`color`")
  if not ALIGNMENTS[options.align or "center"] then
    expect.unknown("alignment", options.align, ALIGNMENTS)
  end
  widgets.label(expect.text(text, "ui.label: `text`"), options)
end

---@param label string|number
---@param options? hotcel.ButtonOptions
---@return boolean chosen Whether it was clicked or accepted in this tick.
---@return boolean focused
function ui.button(label, options)
  options = BUTTON(options)
  expect.type(options.detail or "", "string", "`detail`")
  if options.icon ~= nil then
    expect.id(catalog.sprites, options.icon, "`icon`")
  end
  return widgets.button(expect.text(label, "ui.button: `label`"), options)
end

---A box that is ticked or not.
---@param label string
---@param value boolean
---@param options? hotcel.WidgetOptions
---@return boolean value
function ui.toggle(label, value, options)
  expect.type(value, "boolean", "ui.toggle: `value`")
  return widgets.toggle(expect.text(label, "ui.toggle: `label`"), value, WIDGET(options))
end

---@param label string
---@param value number
---@param options? hotcel.SliderOptions
---@return number value
function ui.slider(label, value, options)
  options = SLIDER(options)
  local low, high = options.min or 0, options.max or 1
  expect.number(value, "ui.slider: `value`")
  expect.number(low, "`min`")
  expect.number(high, "`max`")
  local step = options.step or (high - low) / 20
  expect.number(step, "`step`")
  if high <= low or step <= 0 then
    expect.fail("ui.slider: `max` must be above `min`, and `step` above 0")
  end
  return widgets.slider(expect.text(label, "ui.slider: `label`"), value, low, high, step, options)
end

---One of a few items, which left and right go through.
---@param label string
---@param items string[]
---@param index integer
---@param options? hotcel.WidgetOptions
---@return integer index
function ui.choice(label, items, index, options)
  expect.type(items, "table", "ui.choice: `items`")
  expect.number(index, "ui.choice: `index`")
  return widgets.choice(expect.text(label, "ui.choice: `label`"), items, index, WIDGET(options))
end

---Rows that scroll, with one of them selected.
---@param items string[]
---@param index integer
---@param options? hotcel.ListOptions
---@return integer index
---@return boolean chosen Whether that row was clicked or accepted in this tick.
function ui.list(items, index, options)
  options = LIST(options)
  expect.type(items, "table", "ui.list: `items`")
  expect.number(index, "ui.list: `index`")
  expect.between(options.rows or 1, 1, 1000, "`rows`")
  expect.type(options.notes or items, "table", "`notes`")
  return widgets.list(items, index, options)
end

---A line of text to type in. It must be in a menu.
---@param label string
---@param text string
---@param options? hotcel.FieldOptions
---@return string text
---@return boolean submitted Whether Enter was pressed in it.
function ui.field(label, text, options)
  options = FIELD(options)
  expect.type(text, "string", "ui.field: `text`")
  expect.type(options.placeholder or "", "string", "`placeholder`")
  expect.between(options.limit or 1, 1, 1000, "`limit`")
  if options.characters ~= nil and (type(options.characters) ~= "string" or options.characters == "") then
    expect.refuse("`characters`", "a string of one or more", options.characters)
  end
  if not menus.open then
    expect.fail("a text field needs the keyboard's focus, which only `ui.menu` gives")
  end
  return field(expect.text(label, "ui.field: `label`"), text, options)
end

---Opens the stock options menu: volumes, full screen, language and controls. Until the player closes it, the
---world stands still, the game's own menus are hidden, and actions see no presses.
function ui.open_options()
  expect.playing("`ui`")
  options_menu.turn_to(options_menu.page or "main")
end

namespace.declare("ui", ui, {
  has_pointer = function()
    return focus.has_pointer
  end,
  options_open = function()
    return options_menu.page ~= nil
  end,
})

return ui
