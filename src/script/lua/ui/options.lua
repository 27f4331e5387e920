-- The stock options menu. While it is open the world stands still, and the game sees no presses.

local bindings = require("bindings")
local catalog = require("catalog")
local draw = require("api.draw")
local focus = require("ui.focus")
local language = require("api.language")
local look = require("ui.look")
local menus = require("ui.menus")
local native = require("native")
local order = require("sandbox.order")
local phrases = require("phrases")
local preferences = require("preferences")
local run = require("run")
local widgets = require("ui.widgets")

---@class OptionsMenu
---@field page "main"|"controls"|"listening"|nil
local options = {}

local PLAIN, SECONDS_TO_PRESS = {}, 5
local ENGLISH = {
  title = "Options",
  master = "Volume",
  sound = "Effects",
  fullscreen = "Full screen",
  reset = "Reset all",
  press = "Press a key or a button",
}

---The action that is selected, by its position, and the tick at which listening for its button ends.
local selected, deadline = 1, 0

---@param group "options"|"actions"|"buttons"
---@param name string
---@return string
local function say(group, name)
  return phrases.say(group, name, group == "options" and ENGLISH[name] or nil)
end

---@param page "main"|"controls"|"listening"|nil
function options.turn_to(page)
  options.page = page
  native.call.hold_world(native.simulation, page and 1 or 0)
end

---@return string[]
local function own_actions()
  local actions = {}
  for _, action in ipairs(catalog.actions.list) do
    actions[#actions + 1] = not string.find(action.name, "^ui_") and action.name or nil
  end
  return actions
end

---@param action string
---@return string
local function summary(action)
  local keys, words = bindings.of(action, false), {}
  local pad = native.call.has_pad(native.simulation, 0) ~= 0 and bindings.of(action, true)[1]
  for _, button in ipairs({ keys[1] or false, pad or keys[2] or false }) do
    words[#words + 1] = button and say("buttons", button) or nil
  end
  return table.concat(words, ", ")
end

---@type table<string, fun(goes_back: boolean)>
local pages = {}

function pages.main(goes_back)
  for _, bus in ipairs(catalog.buses.list) do
    local volume = preferences.chosen.volumes[bus.name] or 1
    local wanted = widgets.slider(say("options", bus.name), volume, 0, 1, 0.05, PLAIN)
    if wanted ~= volume then
      preferences.set_volume(bus.name, wanted)
    end
  end
  if widgets.toggle(say("options", "fullscreen"), preferences.chosen.fullscreen == true, PLAIN) ~= (preferences.chosen.fullscreen == true) then
    preferences.set("fullscreen", not preferences.chosen.fullscreen)
  end
  local codes, names = language.all()
  if codes[2] then
    local index = catalog.languages.ids[phrases.language().name] + 1
    local wanted = widgets.choice(say("options", "language"), names, index, PLAIN)
    if wanted ~= index then
      preferences.set("language", codes[wanted])
    end
  end
  if own_actions()[1] and widgets.button(say("options", "controls"), PLAIN) then
    selected = 1
    options.turn_to("controls")
  end
  if widgets.button(say("options", "back"), PLAIN) or goes_back then
    options.turn_to(nil)
  end
end

function pages.controls(goes_back)
  local actions, labels, notes, chosen = own_actions(), {}, {}, false
  for index, action in ipairs(actions) do
    labels[index], notes[index] = say("actions", action), summary(action)
  end
  local room = native.call.view_size(native.simulation, 1) - look.row_height() * 4 - look.theme.padding * 2
  selected, chosen = widgets.list(labels, selected, { notes = notes, rows = math.max(1, math.min(#actions, room / look.line_height())) })
  if chosen then
    deadline = run.tick + SECONDS_TO_PRESS * catalog.tick_rate
    options.turn_to("listening")
  end
  if widgets.button(say("options", "reset"), PLAIN) then
    for _, action in ipairs(actions) do
      preferences.rebind(action, nil)
    end
  end
  if widgets.button(say("options", "back"), PLAIN) or goes_back then
    options.turn_to("main")
  end
end

---A key replaces the action's keys, and a pad's button its pad's. Escape is a key like any other, so it ends by waiting.
function pages.listening()
  local action = own_actions()[selected]
  widgets.label(action and say("actions", action) or "", PLAIN)
  widgets.label(tostring(math.ceil((deadline - run.tick) / catalog.tick_rate)), { color = look.theme.dim })
  for button, state in order.pairs(focus.buttons) do
    if state == "pressed" and action and options.page == "listening" then
      local buttons = bindings.of(action, not bindings.is_a_pads(button))
      table.insert(buttons, 1, button)
      preferences.rebind(action, buttons)
      options.turn_to("controls")
    end
  end
  if run.tick >= deadline then
    options.turn_to("controls")
  end
end

local TITLES = { main = "title", controls = "controls", listening = "press" }

function options.draw()
  local page = options.page
  if page then
    local menu = { id = "\0" .. page, captures = true }
    draw.rect(0, 0, native.call.view_size(native.simulation, 0), native.call.view_size(native.simulation, 1), "#00000080")
    menus.run(menu, { title = say("options", TITLES[page]) }, pages[page], focus.goes_back and focus.active.id == menu.id)
  end
end

return options
