-- Keeps the table of each entity, by slot and by kind.

local SLOT = require("slot")
local catalog = require("catalog")
local expect = require("expect")
local faults = require("faults")
local fold = require("fold")
local native = require("native")
local run = require("run")
local values = require("values")
local view = require("view")

local C, call, simulation = native.columns, native.call, native.simulation
local getmeta, new_table, slot_of = debug.getmetatable, require("table.new"), view.slot_of

---The entities of one kind that has a script, in spawn order, with some removed ones among them.
---@class Roster
---@field [integer] hotcel.Entity
---@field kind string
---@field scripts table[] The scripts that its entities may have.
---@field has_unpausable boolean?
---@field count integer
---@field gaps integer
---@field ready integer How many were there as the tick began.

---An entity, or the script of a game or level, whose `init` failed or has yet to run. Its timers with
---numbers above `first` and up to `last` are from the attempt that failed, or from its old script.
---@alias DueInit { owner: table, first: integer, last: integer }

---@class Entities
---@field by_slot table<integer, hotcel.Entity> From 0. A removed one stays until gaps are closed.
---@field slots integer
---@field first_of_tick integer Slots from here on were spawned in this tick.
---@field named table<string, hotcel.Entity>
---@field rosters Roster[] In order of the kinds' names.
---@field removals hotcel.Entity[] Those that are waiting for `on_remove`.
---@field due_inits DueInit[]
---@field unfinished hotcel.Entity|false One whose starting fields are being set.
local entities = { by_slot = {}, slots = 0, first_of_tick = 0, named = {}, rosters = {}, removals = {}, due_inits = {}, unfinished = false }

local by_slot = entities.by_slot
---By group, from 0.
local metatables = {}
local NO_SCRIPT = {}

---@param entity hotcel.Entity
local function enrol(entity)
  local roster = getmeta(entity).roster
  if roster then
    roster.count = roster.count + 1
    roster[roster.count] = entity
  end
end

---Gives every entity the metatable of its group, after the content or the scripts have changed.
---@param script_named fun(name: string): table
function entities.rebind(script_named)
  local rosters, by_kind = {}, {}
  metatables = {}
  for id, group in pairs(catalog.groups) do
    local script = group.script_name and script_named(group.script_name)
    metatables[id] = view.metatable(group, script or NO_SCRIPT)
    fold(catalog.kinds.items[group.kind_id].vars, view.make_room, metatables[id])
    if script then
      if not by_kind[group.kind] then
        by_kind[group.kind] = { kind = group.kind, scripts = {}, count = 0, gaps = 0, ready = 0 }
        rosters[#rosters + 1] = by_kind[group.kind]
      end
      table.insert(by_kind[group.kind].scripts, script)
      metatables[id].roster = by_kind[group.kind]
      by_kind[group.kind].has_unpausable = by_kind[group.kind].has_unpausable or group.unpausable
    end
  end
  table.sort(rosters, function(a, b)
    return a.kind < b.kind
  end)
  entities.rosters = rosters
  for slot = 0, entities.slots - 1 do
    if slot_of(by_slot[slot]) then
      if getmeta(by_slot[slot]).group.script_name ~= catalog.groups[C.group[slot]].script_name then
        table.insert(entities.due_inits, { owner = by_slot[slot], first = 0, last = run.timers_made })
      end
      debug.setmetatable(by_slot[slot], metatables[C.group[slot]])
      enrol(by_slot[slot])
    end
  end
end

---@param entity table
---@param name string
---@param value any
---@return table
local function copy_var(entity, name, value)
  entity[name] = values.copy(value)
  return entity
end

---Makes the table for the slot that the world has just filled.
---@param slot integer
---@param vars table<string, any>
---@return hotcel.Entity
function entities.adopt(slot, vars)
  local meta = metatables[C.group[slot]]
  local entity = new_table(0, meta.room)
  entity[SLOT] = slot
  fold(vars, copy_var, entity)
  setmetatable(entity, meta)
  enrol(entity)
  by_slot[slot], entities.slots = entity, slot + 1
  return entity
end

---@param entity hotcel.Entity
---@param name string
function entities.name(entity, name)
  view.names[entity], entities.named[name] = name, entity
end

---@param entity hotcel.Entity
local function free_name(entity)
  local name = view.names[entity]
  if name and entities.named[name] == entity then
    entities.named[name] = nil
  end
end

---@param renamed { slots: integer[], names: string[] }
function entities.rename(renamed)
  for index, slot in ipairs(renamed.slots) do
    free_name(by_slot[slot])
    view.names[by_slot[slot]] = nil
    if renamed.names[index] then
      entities.name(by_slot[slot], renamed.names[index])
    end
  end
end

---@param placed { slots: integer[], vars: table[], names: string[] } From `convert::placements`.
---@return hotcel.Entity[]
function entities.adopt_placed(placed)
  local adopted = {}
  for index, slot in ipairs(placed.slots) do
    adopted[index] = entities.adopt(slot, placed.vars[index])
    if placed.names[index] then
      entities.name(adopted[index], placed.names[index])
    end
  end
  return adopted
end

---What stopped something, from the world's `Obstacle::code`.
---@param code number NaN for nothing.
---@return hotcel.Entity|string|nil
function entities.obstacle(code)
  if code >= 0 then
    return by_slot[code]
  elseif code < -1 then
    return catalog.tiles.items[-2 - code].name
  end
  return code == -1 and "edge" or nil
end

---Calls one of a live entity's callbacks, or those of a game's or level's script, if it has it.
---@param owner table
---@param name string
---@param ... any
---@return boolean finished
---@return any result
function entities.notify(owner, name, ...)
  local callback = getmeta(owner).callbacks[name]
  if not callback then
    return true
  end
  return faults.call(callback, owner, ...)
end

---@param owner table
function entities.init(owner)
  local first = run.timers_made
  if not entities.notify(owner, "init", getmeta(owner).args) then
    table.insert(entities.due_inits, { owner = owner, first = first, last = run.timers_made })
  end
end

---Takes an entity out of the world, without `on_remove`.
---@param entity hotcel.Entity
---@return boolean was_live
function entities.discard(entity)
  local slot = slot_of(entity)
  if not slot then
    return false
  end
  local roster = getmeta(entity).roster
  if roster then
    roster.gaps = roster.gaps + 1
  end
  free_name(entity)
  view.cut_loose(entity)
  call.remove(simulation, slot)
  return true
end

---A `pcall` in `world.spawn` would do the same, but keep its callers from being compiled.
function expect.before_failing()
  if entities.unfinished then
    entities.discard(entities.unfinished --[[@as hotcel.Entity]])
    entities.unfinished = false
  end
end

---@param entity hotcel.Entity
function entities.remove(entity)
  if entities.discard(entity) then
    entities.removals[#entities.removals + 1] = entity
  end
end

---@param first integer
function entities.discard_from(first)
  for slot = first, entities.slots - 1 do
    entities.discard(by_slot[slot])
  end
end

---Moves the live entities of `list[first .. first + count - 1]` to its front.
---@param list table<integer, hotcel.Entity>
---@param first integer
---@param count integer
---@return integer live
local function close_gaps(list, first, count)
  local to = first
  for from = first, first + count - 1 do
    local entity = list[from]
    list[from] = nil
    if slot_of(entity) then
      list[to], to = entity, to + 1
    end
  end
  return to - first
end

---Gives the same slots as the world's own closing of gaps.
function entities.compact()
  entities.slots = close_gaps(by_slot, 0, entities.slots)
  for slot = 0, entities.slots - 1 do
    by_slot[slot][SLOT] = slot
  end
end

function entities.begin_tick()
  entities.first_of_tick = entities.slots
  for _, roster in ipairs(entities.rosters) do
    if roster.gaps * 8 > roster.count then
      roster.count, roster.gaps = close_gaps(roster, 1, roster.count), 0
    end
    roster.ready = roster.count
  end
end

local ALWAYS_SHOWN = { "x", "y", "w", "h", "vx", "vy", "health", "sprite" }
local MOST_SHOWN = 24

---@param owner any
---@return string?
function faults.describe_owner(owner)
  if not view.is_entity(owner) then
    return nil
  end
  local own = {}
  for key in next, owner do
    own[#own + 1] = type(key) == "string" and key or nil
  end
  table.sort(own)
  local parts = {}
  for _, keys in ipairs({ ALWAYS_SHOWN, own }) do
    for _, key in ipairs(keys) do
      local value = owner[key]
      local text = view.is_entity(value) and tostring(value) or expect.describe(value)
      text = type(value) == "number" and value % 1 > 0 and string.format("%.6g", value) or text
      parts[#parts + 1] = #parts < MOST_SHOWN and key .. " = " .. text or nil
    end
  end
  local name = owner.name and string.format(" (%q)", owner.name) or ""
  return string.format("self is %s%s: %s", tostring(owner), name, table.concat(parts, ", "))
end

return entities
