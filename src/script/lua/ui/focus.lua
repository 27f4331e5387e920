-- Decides which widget the player's keys, pad and pointer go to.
--
-- Widgets are made anew in each tick. As the next begins, its input is marked on them, and hidden from the game's
-- actions; each new widget then takes the marks of the one that stood in its place.

local catalog = require("catalog")
local host = require("host")
local look = require("ui.look")
local native = require("native")

local call, simulation = native.call, native.simulation

---@class Widget
---@field kind table
---@field x number
---@field y number
---@field w number
---@field h number
---@field takes_input boolean
---@field is_disabled boolean? It still keeps a click from the game.
---@field keeps table<string, boolean> The directions that change it, and do not move the focus.
---@field types boolean? Whether keys are letters to it.
---@field memory table What it keeps from tick to tick.
---@field marks Marks
---@field [string] any

---@class Marks
---@field focused boolean?
---@field accepted boolean? By a key or a pad.
---@field clicked boolean? The mouse's button went down on it, and has come up on it.
---@field dragged boolean? That button went down on it, and is still down.
---@field direction string? One that it keeps.
---@field pointer number[]? While the pointer is on it or dragging it: where, from its top left,
---@field size number[]? and how large it was then.

---@class Menu
---@field id string
---@field [integer] Widget
---@field captures boolean? Whether it takes all input.

---@class Focus
---@field buttons table<string, string> Each that is down: "pressed", "repeated" or "held".
---@field goes_back boolean Whether `ui_back` was pressed for the menu that has the input.
---@field pointer_moved boolean
---@field has_pointer boolean Whether a click now would not reach the game.
---@field active Menu? The last tick's front menu, or with none, its loose widgets.
local focus = { buttons = {}, goes_back = false, pointer_moved = false, has_pointer = false }

local LOOSE = ""
local DIRECTIONS = { { "up", 0, -1 }, { "down", 0, 1 }, { "left", -1, 0 }, { "right", 1, 0 } }
local NOT_LETTERS = { up = true, down = true, left = true, right = true, enter = true, kp_enter = true, escape = true }

---This tick's front menu, and its widgets that are in none.
local front, loose = nil, { id = LOOSE }
---By menu id, for as long as any menu is showing: the position of the widget that has the focus, and what each remembers.
local positions, memories = {}, {}
local pointer_x, pointer_y, grabbed = 0, 0, nil

---@param name string
---@return boolean
function focus.fires(name)
  return focus.buttons[name] == "pressed" or focus.buttons[name] == "repeated"
end

---Whether one of the menus' actions was pressed, which it consumes.
---@param action string
---@param may_repeat boolean
---@param is_typing boolean?
---@return boolean
local function take(action, may_repeat, is_typing)
  local fires = false
  for _, name in ipairs(host.bindings(catalog.actions.ids[action])) do
    if focus.fires(name) and (not is_typing or NOT_LETTERS[name] or string.find(name, "^pad:")) then
      fires = fires or may_repeat or focus.buttons[name] == "pressed"
      host.consume({ focus.buttons[name] == "pressed" and name or nil })
    end
  end
  return fires
end

---The nearest widget in a direction, or else the furthest the other way.
---@param menu Menu
---@param from Widget
---@param right integer
---@param down integer
---@return integer?
local function neighbour(menu, from, right, down)
  local best, least = nil, math.huge
  for position, widget in ipairs(menu) do
    local dx, dy = widget.x - from.x, widget.y - from.y
    local ahead, aside = dx * right + dy * down, math.abs(dx * down + dy * right)
    local cost = ahead + aside * 2 + (ahead < 0 and 1e6 or 0)
    if widget.takes_input and ahead ~= 0 and cost < least then
      best, least = position, cost
    end
  end
  return best
end

---@param menu Menu
local function follow_keys(menu)
  local widget = menu[positions[menu.id]]
  local is_typing = widget and widget.types
  focus.goes_back = take("ui_back", false, is_typing)
  for name, state in pairs(focus.buttons) do
    host.consume({ (menu.captures or is_typing and not string.find(name, ":")) and state == "pressed" and name or nil })
  end
  if not widget then
    return
  end
  widget.marks.accepted = take("ui_accept", false, is_typing)
  for _, way in ipairs(DIRECTIONS) do
    if take("ui_" .. way[1], true, is_typing) then
      if widget.keeps[way[1]] then
        widget.marks.direction = way[1]
      else
        positions[menu.id] = neighbour(menu, widget, way[2], way[3]) or positions[menu.id]
      end
    end
  end
end

---@param menu Menu
local function follow_pointer(menu)
  local x, y, button = call.mouse(simulation, 0), call.mouse(simulation, 1), focus.buttons["mouse:left"]
  local under
  focus.has_pointer = menu.id ~= LOOSE
  for position, widget in ipairs(menu) do
    if (widget.takes_input or widget.is_disabled) and x >= widget.x and x < widget.x + widget.w and y >= widget.y and y < widget.y + widget.h then
      under, focus.has_pointer = widget.takes_input and position or nil, true
    end
  end
  if button == "pressed" then
    grabbed = under
    host.consume({ focus.has_pointer and "mouse:left" or nil })
  end
  if menu.id == LOOSE then
    positions[LOOSE] = grabbed or under
  elseif focus.pointer_moved or button == "pressed" then
    positions[menu.id] = grabbed or under or positions[menu.id]
  end
  local widget = menu[grabbed or under]
  if widget then
    local marks = widget.marks
    marks.pointer, marks.size = { x - widget.x, y - widget.y }, { widget.w, widget.h }
    marks.dragged, marks.clicked = grabbed and button ~= nil, grabbed and grabbed == under and not button
  end
  grabbed = button and grabbed
end

function focus.begin_tick()
  local menu, x, y = front or loose[1] and loose or nil, call.mouse(simulation, 0), call.mouse(simulation, 1)
  focus.pointer_moved, pointer_x, pointer_y = x ~= pointer_x or y ~= pointer_y, x, y
  focus.has_pointer = false
  if not menu and not focus.active then
    return
  elseif not menu or not focus.active or menu.id ~= focus.active.id then
    grabbed = nil
  end
  if not front and focus.active and focus.active.id ~= LOOSE then
    positions, memories = {}, {}
  end
  focus.active, focus.goes_back, focus.buttons, front, loose = menu, false, host.buttons_down(), nil, { id = LOOSE }
  if menu then
    local before = positions[menu.id]
    for position = 1, #menu do
      menu[position].marks = {}
    end
    follow_pointer(menu)
    if menu.id ~= LOOSE then
      follow_keys(menu)
      look.play(positions[menu.id] ~= before and "move_sound" or nil)
    end
  end
end

---Gives a new widget its marks and its memory.
---@param widget Widget
---@param menu Menu?
function focus.enrol(widget, menu)
  menu = menu or loose
  local position, active = #menu + 1, focus.active
  local earlier = active and active.id == menu.id and active[position]
  widget.marks = widget.takes_input and earlier and earlier.kind == widget.kind and earlier.marks or {}
  memories[menu.id] = memories[menu.id] or {}
  local memory = memories[menu.id][position]
  widget.memory = memory and memory.kind == widget.kind and memory or { kind = widget.kind }
  menu[position], memories[menu.id][position] = widget, widget.memory
  widget.marks.focused = widget.takes_input and positions[menu.id] == position and (menu ~= loose or earlier and true)
end

---Makes a finished menu the front one, with the focus on a widget that can have it.
---@param menu Menu
---@return Widget? focused
function focus.show(menu)
  local position = positions[menu.id] or 1
  for _ = 1, #menu do
    if menu[position] and menu[position].takes_input then
      front, positions[menu.id], menu[position].marks.focused = menu, position, true
      return menu[position]
    end
    position = position < #menu and position + 1 or 1
  end
  front, positions[menu.id] = menu, nil
end

---A new level has new menus.
function focus.forget()
  front, loose, positions, memories, focus.active, focus.goes_back = nil, { id = LOOSE }, {}, {}, nil, false
end

return focus
