local catalog = require("catalog")
local expect = require("expect")
local host = require("host")
local order = require("sandbox.order")
local run = require("run")
local testing = require("testing")
local view = require("view")

---What each of a game's [tests](testing.md) is given. A `button` is an action, or else a key's or a button's name.
---@class hotcel.Test
local Test = {}
testing.methods = Test

---@param self any
local function expect_self(self)
  if self ~= Test then
    expect.fail("call a test's methods with `:`, not `.`")
  end
end

---@param verb string
---@param button any
---@param player any
local function touch(verb, button, player)
  expect.between(player or 1, 1, host.pads, "`player`")
  local action = catalog.actions.ids[button]
  if not action and not catalog.buttons.ids[button] then
    expect.unknown("action or button", button, catalog.actions.ids)
  end
  testing.ask({ verb = verb, text = action and host.bindings(action)[1] or button, x = player or 0 })
end

---Plays some ticks.
---@param count? integer Default: 1.
function Test:ticks(count)
  expect_self(self)
  expect.length(count or 1, "ticks: `count`")
  testing.ask({ verb = "Ticks", x = count or 1 })
end

---Plays until something is so, and fails if that takes too long.
---@param condition fun(): any It is asked before each tick, and may hold and release.
---@param seconds? number Of the game's time. Default: 30.
---@return any result What the condition gave.
function Test:wait_until(condition, seconds)
  expect_self(self)
  expect.type(condition, "function", "wait_until: `condition`")
  expect.length(seconds or 0, "wait_until: `seconds`")
  for _ = 0, (seconds or 30) * catalog.tick_rate do
    local result = condition()
    if result then
      return result
    end
    self:ticks()
  end
  expect.fail(string.format("this did not come about in %g seconds", seconds or 30))
end

---Enters a level at once.
---@param level hotcel.Level
---@param args? any
function Test:level(level, args)
  expect_self(self)
  expect.id(catalog.levels, level, "level: `level`")
  run.next_level = { name = level, args = args }
  testing.ask({ verb = "Level", text = level })
end

---Holds a button down from the next tick on, or lets it go.
---@param button string
---@param down? boolean Default: true.
---@param player? integer Whose pad has it. Default: the keyboard.
function Test:hold(button, down, player)
  expect_self(self)
  expect.type(down or false, "boolean", "hold: `down`")
  touch(down == false and "Release" or "Hold", button, player)
end

---Holds a button for some ticks, and then plays one without it.
---@param button string
---@param ticks? integer Default: 1.
---@param player? integer
function Test:press(button, ticks, player)
  Test.hold(self, button, true, player)
  self:ticks(ticks)
  self:hold(button, false, player)
  self:ticks()
end

---Puts the pointer somewhere, in screen pixels.
---@param x number
---@param y number
function Test:point(x, y)
  expect_self(self)
  expect.number(x, "`x`")
  expect.number(y, "`y`")
  testing.ask({ verb = "Point", x = x, y = y })
end

---Points, and presses the mouse's left button.
---@param x number
---@param y number
function Test:click(x, y)
  Test.point(self, x, y)
  self:press("mouse:left")
end

---Types some text, in one tick.
---@param text string
function Test:type(text)
  expect_self(self)
  expect.type(text, "string", "type: `text`")
  testing.ask({ verb = "Type", text = text })
  self:ticks()
end

---@param got any
---@param wanted any
---@param path string
---@param seen table<table, table>
---@return string? difference
local function difference(got, wanted, path, seen)
  if got == wanted or seen[wanted] == got and got ~= nil then
    return nil
  elseif type(got) ~= "table" or type(wanted) ~= "table" or view.is_entity(got) or view.is_entity(wanted) then
    local function shown(value)
      return view.is_entity(value) and tostring(value) or expect.describe(value)
    end
    return string.format("expected %s%s, and got %s", shown(wanted), path == "" and "" or " at " .. path, shown(got))
  end
  seen[wanted] = got
  for _, side in ipairs({ wanted, got }) do
    for key in order.pairs(side) do
      local found = difference(got[key], wanted[key], string.format("%s[%s]", path, expect.describe(key)), seen)
      if found then
        return found
      end
    end
  end
end

---Fails unless two values are the same. Tables are compared by what they hold.
---@param got any
---@param wanted any
---@param what? string Begins the failure's message.
function Test:equal(got, wanted, what)
  expect_self(self)
  local found = difference(got, wanted, "", {})
  if found then
    expect.fail(what and tostring(what) .. ": " .. found or found)
  end
end

---Fails unless the last tick's picture is `tests/screens/NAME.png`.
---@param name string Letters, digits, `-` and `_`.
function Test:screen(name)
  expect_self(self)
  if type(name) ~= "string" or not string.find(name, "^[%w_-]+$") then
    expect.refuse("screen: `name`", "letters, digits, `-` and `_`", name)
  end
  testing.ask({ verb = "Screen", text = name })
end

return Test
