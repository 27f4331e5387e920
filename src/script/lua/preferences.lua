-- What the player has chosen: volumes, full screen, language and bindings. It is kept between runs.

local catalog = require("catalog")
local host = require("host")
local run = require("run")
local storing = require("storing")

---Names that the game no longer has stay in it, and do nothing.
---@class Chosen
---@field volumes table<string, number>
---@field bindings table<string, string[]>
---@field fullscreen boolean?
---@field language string?

local stored = host.read_save(host.preferences_slot) or {}

---@class Preferences
---@field chosen Chosen
---@field hides_cursor boolean It is the game's to decide, and is not kept.
local preferences = { chosen = stored, hides_cursor = false }

---What a file that was edited by hand still has of one of its tables.
---@param section any
---@param is_fit fun(value: any): any
---@return table
local function fitting(section, is_fit)
  local kept = {}
  for name, value in pairs(type(section) == "table" and section or kept) do
    if type(name) == "string" and host.are_texts({ name }) and is_fit(value) then
      kept[name] = value
    end
  end
  return kept
end

stored.volumes = fitting(stored.volumes, function(volume)
  return type(volume) == "number" and volume >= 0 and volume <= 1
end)
stored.bindings = fitting(stored.bindings, function(buttons)
  return type(buttons) == "table" and host.are_texts(buttons)
end)

local is_unsaved, saved_at = false, -math.huge

function preferences.present()
  host.present(stored.fullscreen == true, preferences.hides_cursor)
end

---@param bus string
---@param volume number
function preferences.set_volume(bus, volume)
  is_unsaved = is_unsaved or (stored.volumes[bus] or 1) ~= volume
  stored.volumes[bus] = volume
  host.set_bus(bus, volume)
end

---@param action string
---@param buttons string[]?
function preferences.rebind(action, buttons)
  stored.bindings[action], is_unsaved = buttons, true
  host.rebind(action, buttons)
end

---@param key "fullscreen"|"language"
---@param value any
function preferences.set(key, value)
  is_unsaved = is_unsaved or stored[key] ~= value
  stored[key] = value
  preferences.present()
end

---A slider changes on every tick, so unless it is the `last_chance`, writes are half a second apart.
---@param last_chance boolean
function preferences.flush(last_chance)
  if is_unsaved and (last_chance or run.tick - saved_at >= catalog.tick_rate / 2) then
    is_unsaved, saved_at = false, run.tick
    storing.write(host.preferences_slot, stored)
  end
end

for bus, volume in require("sandbox.order").pairs(stored.volumes) do
  host.set_bus(bus, volume)
end
for action, buttons in pairs(stored.bindings) do
  host.rebind(action, buttons)
end
preferences.present()

return preferences
