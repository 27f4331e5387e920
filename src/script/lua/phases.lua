-- The parts of a tick that call a callback on everything that has it.

local SLOT = require("slot")
local attachments = require("attachments")
local catalog = require("catalog")
local directors = require("directors")
local entities = require("entities")
local faults = require("faults")
local following = require("following")
local host = require("host")
local menus = require("ui.menus")
local native = require("native")
local options_menu = require("ui.options")
local preferences = require("preferences")
local profile = require("profile")
local run = require("run")
local transitions = require("transitions")

local call, simulation = native.call, native.simulation

local phases = {}

local DIRECTORS = "game and level"

---@param name string
---@param before fun(entity: hotcel.Entity)?
---@param if_true fun(entity: hotcel.Entity)?
---@return fun(count: "ready"|"count", pace: number, dt: number?)
local function phase(name, before, if_true)
  local loops = {}
  return function(count, pace, dt)
    for _, roster in ipairs(entities.rosters) do
      local scripts = roster.scripts
      if roster[count] > 0 and (pace > 0 or roster.has_unpausable) and (scripts[2] or scripts[1][name]) then
        loops[roster.kind] = loops[roster.kind] or host.engine_chunk("loop")(name, before, if_true)
        loops[roster.kind](roster, roster[count], dt, pace)
        profile.lap(roster.kind)
      end
    end
  end
end

local update = phase("update")
local ask_removable = phase("is_removable", nil, entities.remove)
---Each callback starts with no clip, blend, shader or open menu.
local function turn_to_screen()
  call.draw_on_screen(simulation)
  menus.open = nil
end

local draw_ui = phase("draw_ui", turn_to_screen)
local draw = phase("draw", function(entity)
  call.draw_on_entity(simulation, entity[SLOT])
end)

function phases.update()
  local dt = 1 / catalog.tick_rate
  directors.notify("update", dt)
  profile.lap(DIRECTORS)
  update("ready", call.pace(simulation), dt)
end

---@return boolean any_waiting
function phases.ask_removable()
  ask_removable("count", call.pace(simulation))
  attachments.sweep()
  return entities.removals[1] ~= nil
end

---@return boolean more_waiting
function phases.announce_removals()
  local removals = entities.removals
  entities.removals = {}
  for _, entity in ipairs(removals) do
    local on_remove = debug.getmetatable(entity).script.on_remove
    if on_remove then
      faults.call(on_remove, entity)
    end
  end
  attachments.sweep()
  return entities.removals[1] ~= nil
end

---@return string? next_level
function phases.draw()
  following.step()
  run.drawing = true
  for _, director in ipairs({ directors.game or false, directors.level or false }) do
    if director then
      call.draw_on_world(simulation)
      entities.notify(director, "draw")
    end
  end
  profile.lap(DIRECTORS)
  draw("count", 1)

  -- The level's and the game's UI go last, so that a menu covers the entities' own.
  run.drawing_ui = true
  draw_ui("count", 1)
  for _, director in ipairs({ directors.level or false, directors.game or false }) do
    if director then
      turn_to_screen()
      entities.notify(director, "draw_ui")
    end
  end
  profile.lap(DIRECTORS)
  turn_to_screen()
  options_menu.draw()
  transitions.draw()
  call.draw_on_world(simulation)
  run.drawing, run.drawing_ui = false, false
  preferences.flush(run.has_quit == true)
  return run.next_level and run.next_level.name
end

return phases
