local expect = require("expect")
local namespace = require("namespace")
local native = require("native")
local preferences = require("preferences")

---The game's window. Without one, all of this works and does nothing.
---@class hotcel.Window
---@field fullscreen boolean The player's choice, which is kept between runs.
---@field cursor boolean Whether the system's pointer shows over it. Default: true.
---@field focused boolean Whether it has the keyboard. Read only.
local window = {}

namespace.declare("window", window, {
  fullscreen = function()
    return preferences.chosen.fullscreen == true
  end,
  cursor = function()
    return not preferences.hides_cursor
  end,
  focused = function()
    return native.call.is_focused(native.simulation) ~= 0
  end,
}, {
  fullscreen = function(fullscreen)
    expect.type(fullscreen, "boolean", "`window.fullscreen`")
    preferences.set("fullscreen", fullscreen)
  end,
  cursor = function(shows)
    expect.type(shows, "boolean", "`window.cursor`")
    preferences.hides_cursor = not shows
    preferences.present()
  end,
})

return window
