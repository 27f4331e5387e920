local bindings = require("bindings")
local catalog = require("catalog")
local expect = require("expect")
local host = require("host")
local namespace = require("namespace")
local native = require("native")
local order = require("sandbox.order")
local phrases = require("phrases")
local preferences = require("preferences")

local call, simulation = native.call, native.simulation

---The players' input in this tick. Actions are declared under `[input]` in `game.toml`. A `player` is from 1 to 4,
---and has the pad of that number; without one, anyone's input counts.
---@class hotcel.Input
---@field uses_pad boolean Whether the last press was on a pad. Read only.
---@field keyboard_player integer Who has the keyboard and mouse as well. Default: 1.
local input = {}

---@param player any
---@return integer
local function player_number(player)
  expect.playing("`input`")
  if player ~= nil and (type(player) ~= "number" or player % 1 ~= 0 or player < 1 or player > host.pads) then
    expect.refuse("`player`", "a whole number from 1 to " .. host.pads, player)
  end
  return player or 0
end

---@param question function
---@param action any
---@param player any
---@return number
local function ask(question, action, player)
  player = player_number(player)
  return (question(simulation, expect.id(catalog.actions, action, "`action`"), player))
end

---Whether it is held. A tap shorter than a tick is down for one tick.
---@param action hotcel.Action
---@param player? integer
---@return boolean down
function input.down(action, player)
  return ask(call.is_down, action, player) ~= 0
end

---Whether it went down since the last tick.
---@param action hotcel.Action
---@param player? integer
---@return boolean pressed
function input.pressed(action, player)
  return ask(call.was_pressed, action, player) ~= 0
end

---Whether it was let go since the last tick.
---@param action hotcel.Action
---@param player? integer
---@return boolean released
function input.released(action, player)
  return ask(call.was_released, action, player) ~= 0
end

---As `pressed`, and while it is held, again after 0.4 seconds and then every 0.08.
---@param action hotcel.Action
---@param player? integer
---@return boolean repeated
function input.repeated(action, player)
  return ask(call.was_repeated, action, player) ~= 0
end

---How far it is pushed: a stick's direction or a trigger past the dead zone, or else all or nothing.
---@param action hotcel.Action
---@param player? integer
---@return number strength From 0 to 1.
function input.strength(action, player)
  return (ask(call.strength, action, player))
end

---Two opposite actions as one number.
---@param negative hotcel.Action
---@param positive hotcel.Action
---@param player? integer
---@return number axis From -1 to 1.
function input.axis(negative, positive, player)
  return ask(call.strength, positive, player) - ask(call.strength, negative, player)
end

---Hides the action's buttons that are down from every action, until they are let go.
---@param action hotcel.Action
---@param player? integer
function input.consume(action, player)
  ask(call.consume, action, player)
end

---Whether a pad is plugged in.
---@param player? integer
---@return boolean plugged_in
function input.has_pad(player)
  return call.has_pad(simulation, player_number(player)) ~= 0
end

---Where the pointer is, in screen pixels. `camera.to_world` gives the world's.
---@return number x
---@return number y
function input.mouse()
  expect.playing("`input`")
  return call.mouse(simulation, 0), (call.mouse(simulation, 1))
end

---How many notches the wheel has turned since the last tick.
---@return number up
---@return number right
function input.wheel()
  expect.playing("`input`")
  return call.wheel(simulation, 1), (call.wheel(simulation, 0))
end

---The text that has been typed since the last tick, by the keyboard's own layout.
---@return string text
function input.typed()
  expect.playing("`input`")
  return host.typed()
end

---A key or button that went down since the last tick, whether an action has it or not.
---@return hotcel.Button? button
function input.any_pressed()
  expect.playing("`input`")
  for button, state in order.pairs(host.buttons_down()) do
    if state == "pressed" then
      return button
    end
  end
end

---What to call an action's button in a hint: its first on the device that was last used, in the player's language.
---@param action hotcel.Action
---@return string label Such as "Space" or "Pad south". It is empty if the action has no button.
function input.label(action)
  expect.playing("`input`")
  expect.id(catalog.actions, action, "input.label: `action`")
  local uses_pad = call.uses_pad(simulation) ~= 0
  local button = bindings.of(action, uses_pad)[1] or bindings.of(action, not uses_pad)[1]
  return button and phrases.say("buttons", button) or ""
end

---An action's keys and buttons, as they were listed.
---@param action hotcel.Action
---@return hotcel.Button[] buttons
function input.bindings(action)
  expect.playing("`input`")
  return host.bindings(expect.id(catalog.actions, action, "input.bindings: `action`"))
end

---Gives an action the player's own keys and buttons, which are kept between runs.
---@param action hotcel.Action
---@param buttons? hotcel.Button[] With nil, those of `game.toml` again.
function input.rebind(action, buttons)
  expect.playing("`input`")
  expect.id(catalog.actions, action, "input.rebind: `action`")
  expect.type(buttons or {}, "table", "input.rebind: `buttons`")
  local names = {}
  for index, button in ipairs(buttons or {}) do
    names[index] = catalog.buttons.items[expect.id(catalog.buttons, button, "input.rebind: a button")].name
  end
  preferences.rebind(action, buttons and names)
end

namespace.declare("input", input, {
  uses_pad = function()
    return call.uses_pad(simulation) ~= 0
  end,
  keyboard_player = function()
    return (call.keyboard_player(simulation))
  end,
}, {
  keyboard_player = function(player)
    call.set_keyboard_player(simulation, player_number(player or false))
  end,
})

return input
