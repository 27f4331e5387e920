local SLOT = require("slot")
local catalog = require("catalog")
local directors = require("directors")
local entities = require("entities")
local events = require("events")
local expect = require("expect")
local faults = require("faults")
local fold = require("fold")
local host = require("host")
local namespace = require("namespace")
local native = require("native")
local nesting = require("nesting")
local references = require("references")
local run = require("run")
local view = require("view")

local call, simulation, by_slot = native.call, native.simulation, entities.by_slot

---The level that is being played. Queries return arrays in spawn order, and without a tag they take
---every entity.
---@class hotcel.World
---@field width number The level's width: infinite if it is `unbounded`. Read only.
---@field height number The level's height. Read only.
---@field left number The x of the level's left edge: 0, but for an infinite Tiled map. Read only.
---@field top number The y of its top edge. Read only.
---@field properties table The level's own, from its file. Read only.
---@field script? table The `self` of the level's script. Read only.
---@field neighbours hotcel.Neighbour[] The levels that touch it in an LDtk world. Read only.
---@field time number Seconds that entities have lived through since the game began, so without pauses. Read only.
---@field time_scale number How fast entities and tiles live, from 0 to 100: their `update`, timers, lifetimes, motion, contacts and animation. Each level starts at 1.
local world = {}

local NONE = -1
---No entity has it.
local UNKNOWN_TAG = 2 ^ 30
---These depend on other fields, so they are set last.
local LAST = { cx = true, cy = true, name = true, [SLOT] = true }

---@param entity hotcel.Entity
---@param key any
---@param value any
---@return hotcel.Entity
local function set_field(entity, key, value)
  if not LAST[key] then
    entity[key] = value
  end
  return entity
end

---@param entity hotcel.Entity
---@param kind table
---@param fields table
local function set_fields(entity, kind, fields)
  local sprite, name = rawget(fields, "sprite"), rawget(fields, "name")
  if sprite ~= nil then
    local size = catalog.sprites.items[expect.id(catalog.sprites, sprite, "`sprite`")]
    entity.w = kind.w_follows_sprite and size.w or entity.w
    entity.h = kind.h_follows_sprite and size.h or entity.h
  end
  fold(fields, set_field, entity)
  if rawget(fields, "cx") ~= nil then
    entity.cx = fields.cx
  end
  if rawget(fields, "cy") ~= nil then
    entity.cy = fields.cy
  end
  if name ~= nil then
    expect.type(name, "string", "`name`")
    if entities.named[name] then
      expect.fail(string.format("there is already an entity named `%s`", name))
    end
    entities.name(entity, name)
  end
end

---Undoes this tick's spawns, so that there is room to go on once the script is fixed.
local function end_storm()
  entities.discard_from(entities.first_of_tick)
  local message = "the world is full at %d entities: is something spawning without end? (the limit is `limits.entities` in game.toml)"
  faults.halt(string.format(message, catalog.most_entities))
end

---Makes an entity and calls its `init`.
---@param kind hotcel.Kind
---@param fields? table Starting values: any writable field, a `name`, and the game's own names.
---@return hotcel.Entity entity
function world.spawn(kind, fields)
  expect.playing("`world.spawn`")
  local id = expect.id(catalog.kinds, kind, "world.spawn: `kind`")
  if fields ~= nil then
    expect.type(fields, "table", "world.spawn: `fields`")
  end
  nesting.check("`world.spawn`")
  local slot = call.spawn(simulation, id)
  if slot == NONE then
    end_storm()
  end
  local declared = catalog.kinds.items[id]
  local entity = entities.adopt(slot, declared.vars)
  if fields then
    entities.unfinished = entity
    set_fields(entity, declared, fields)
    entities.unfinished = false
  end
  entities.init(entity)
  return entity
end

---The entity with a name, if it is in the world.
---@param name string
---@return hotcel.Entity? entity
function world.find(name)
  expect.playing("`world.find`")
  expect.type(name, "string", "world.find: `name`")
  return entities.named[name]
end

---@param tag any
---@return integer
local function tag_id(tag)
  expect.playing("a query")
  if tag == nil then
    return NONE
  end
  expect.type(tag, "string", "`tag`")
  return catalog.tags.ids[tag] or UNKNOWN_TAG
end

local new_table = require("table.new")

---@param count integer
---@return hotcel.Entity[]
local function found(count)
  local list = new_table(count, 0)
  for index = 1, count do
    list[index] = by_slot[call.found(simulation, index - 1)]
  end
  return list
end

---Every entity with a tag.
---@param tag? hotcel.Tag
---@return hotcel.Entity[] entities
function world.all(tag)
  return found(call.all(simulation, tag_id(tag)))
end

---How many entities have a tag.
---@param tag? hotcel.Tag
---@return integer count
function world.count(tag)
  return (call.count(simulation, tag_id(tag)))
end

---The entities whose box overlaps a rectangle.
---@param x number
---@param y number
---@param w number
---@param h number
---@param tag? hotcel.Tag
---@return hotcel.Entity[] entities
function world.in_rect(x, y, w, h, tag)
  expect.number(x, "world.in_rect: `x`")
  expect.number(y, "world.in_rect: `y`")
  expect.length(w, "world.in_rect: `w`")
  expect.length(h, "world.in_rect: `h`")
  return found(call.in_rect(simulation, x, y, w, h, tag_id(tag)))
end

---The entity whose centre is nearest to a point; of equals, the earliest spawn.
---@param x number
---@param y number
---@param tag? hotcel.Tag
---@return hotcel.Entity? entity
function world.nearest(x, y, tag)
  expect.number(x, "world.nearest: `x`")
  expect.number(y, "world.nearest: `y`")
  return by_slot[call.nearest(simulation, x, y, tag_id(tag))]
end

---The entities whose box comes within a radius of a point.
---@param x number
---@param y number
---@param radius number
---@param tag? hotcel.Tag
---@return hotcel.Entity[] entities
function world.in_circle(x, y, radius, tag)
  expect.number(x, "world.in_circle: `x`")
  expect.number(y, "world.in_circle: `y`")
  expect.length(radius, "world.in_circle: `radius`")
  return found(call.in_circle(simulation, x, y, radius, tag_id(tag)))
end

---The front one of the visible entities whose box has a point in it.
---@param x number
---@param y number
---@param tag? hotcel.Tag
---@return hotcel.Entity? entity
function world.at_point(x, y, tag)
  expect.number(x, "world.at_point: `x`")
  expect.number(y, "world.at_point: `y`")
  return by_slot[call.at_point(simulation, x, y, tag_id(tag))]
end

---What `world.raycast` finds.
---@class hotcel.Hit
---@field x number
---@field y number
---@field nx number The x of the normal, which points away from what was hit.
---@field ny number
---@field distance number
---@field entity? hotcel.Entity
---@field tile? hotcel.Tile

---@param x1 any
---@param y1 any
---@param x2 any
---@param y2 any
local function expect_two_points(x1, y1, x2, y2)
  expect.playing("a query")
  expect.number(x1, "`x1`")
  expect.number(y1, "`y1`")
  expect.number(x2, "`x2`")
  expect.number(y2, "`y2`")
end

---@param index integer
---@return number
local function answered(index)
  return (call.answered(simulation, index - 1))
end

---The first solid tile or solid entity between two points. What the ray starts inside is not hit.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param tag? hotcel.Tag Entities with it are hit too.
---@return hotcel.Hit? hit
function world.raycast(x1, y1, x2, y2, tag)
  expect_two_points(x1, y1, x2, y2)
  if call.raycast(simulation, x1, y1, x2, y2, tag_id(tag)) == NONE then
    return nil
  end
  local across, down, what = (x2 - x1) * answered(1), (y2 - y1) * answered(1), entities.obstacle(answered(4))
  local hit = { x = x1 + across, y = y1 + down, nx = answered(2), ny = answered(3), distance = math.sqrt(across * across + down * down) }
  hit.tile, hit.entity = type(what) == "string" and what or nil, type(what) == "table" and what or nil
  return hit
end

---@class hotcel.PathOptions
---@field diagonals? boolean Whether it may step diagonally, though never across a corner. Default: true.

local PATH = require("options")("PathOptions")

---A shortest route round the solid tiles of every map, and round solid entities but those at its ends, over the cells of
---the first map that has the start in it.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? hotcel.PathOptions
---@return table[]? points `{ x = ..., y = ... }` for the centre of each cell after the start's. Nil if there is no route.
function world.path(x1, y1, x2, y2, options)
  expect_two_points(x1, y1, x2, y2)
  local diagonals = PATH(options).diagonals
  expect.type(diagonals or false, "boolean", "`diagonals`")
  local count = call.path(simulation, x1, y1, x2, y2, diagonals == false and 0 or 1)
  if count < NONE then
    expect.fail(string.format("world.path: no route was found among the nearest %d cells", host.most_searched))
  end
  local points = {}
  for index = 1, count / 2 do
    points[index] = { x = answered(index * 2 - 1), y = answered(index * 2) }
  end
  return count ~= NONE and points or nil
end

---@param layer any
---@return integer
local function layer_id(layer)
  expect.playing("a map")
  return layer == nil and NONE or expect.id(catalog.layers, layer, "`layer`")
end

---The front tile at a point, in pixels.
---@param x number
---@param y number
---@param layer? hotcel.Layer Looks only in this layer.
---@return hotcel.Tile? tile
function world.tile_at(x, y, layer)
  expect.number(x, "world.tile_at: `x`")
  expect.number(y, "world.tile_at: `y`")
  local tile = catalog.tiles.items[call.tile_at(simulation, x, y, layer_id(layer))]
  return tile and tile.name
end

---Replaces the tile that `tile_at` finds, or fills the front map's cell. A map must cover the point.
---@param x number
---@param y number
---@param tile? hotcel.Tile With nil, the cell is emptied.
---@param layer? hotcel.Layer
function world.set_tile(x, y, tile, layer)
  expect.number(x, "world.set_tile: `x`")
  expect.number(y, "world.set_tile: `y`")
  local layer_number = layer_id(layer)
  local id = tile == nil and NONE or expect.id(catalog.tiles, tile, "world.set_tile: `tile`")
  if call.set_tile(simulation, x, y, layer_number, id) == 0 then
    expect.fail(string.format("world.set_tile: no map covers (%g, %g)", x, y))
  end
end

---@class hotcel.Neighbour
---@field level hotcel.Level
---@field direction string `"north"`, `"south_east"` and so on, or `"above"`, `"below"` or `"overlapping"`.
---@field x number Where its top left is, in this level's pixels.
---@field y number

---One of a Tiled or LDtk level's objects that is no entity.
---@class hotcel.Object
---@field id string Its editor's.
---@field name string
---@field class string
---@field layer string The name of its editor's layer.
---@field shape string `"rectangle"`, `"ellipse"`, `"capsule"`, `"point"`, `"polygon"`, `"polyline"`, `"tile"` or `"text"`.
---@field x number The left of its box, before it is turned about its centre.
---@field y number
---@field w number
---@field h number
---@field angle number
---@field points table[] `{ x = ..., y = ... }` in the level, for each corner of a polygon or polyline.
---@field properties table

---@return table
local function level_facts()
  if not run.level_facts then
    run.level_facts = host.level()
    references.resolver()(run.level_facts, run.level_facts)
  end
  return run.level_facts
end

---The level's objects that are no entities, such as points, paths and areas.
---@param label? string Only those that have it as their class, their name or their layer's.
---@return hotcel.Object[] objects
function world.objects(label)
  expect.playing("`world.objects`")
  expect.type(label or "", "string", "world.objects: `label`")
  local objects = {}
  for _, object in ipairs(level_facts().objects) do
    objects[#objects + 1] = (not label or object.class == label or object.name == label or object.layer == label) and object or nil
  end
  return objects
end

---Deals damage as a contact does: by way of `immunity`, `on_damage` and `on_death`.
---@param victim hotcel.Entity
---@param amount number
---@param source? hotcel.Entity
function world.hurt(victim, amount, source)
  expect.playing("`world.hurt`")
  if not view.is_entity(victim) or source ~= nil and not view.is_entity(source) then
    expect.refuse("world.hurt: `victim` and `source`", "entities", view.is_entity(victim) and source or victim)
  end
  expect.number(amount, "world.hurt: `amount`")
  nesting.check("`world.hurt`")
  events.hurt(victim, amount, source)
end

---Stops the world for a moment, from the next tick, to give a blow weight. Presses are kept for when it goes on.
---@param seconds number
function world.hit_stop(seconds)
  expect.playing("`world.hit_stop`")
  expect.length(seconds, "world.hit_stop: `seconds`")
  call.hit_stop(simulation, seconds)
end

namespace.declare("world", world, {
  time_scale = function()
    return (call.time_scale(simulation))
  end,
  left = function()
    return (call.level_start(simulation, 0))
  end,
  top = function()
    return (call.level_start(simulation, 1))
  end,
  properties = function()
    return level_facts().properties
  end,
  script = function()
    return directors.level
  end,
  neighbours = function()
    return level_facts().neighbours
  end,
  time = function()
    return run.world_clock.now / catalog.tick_rate
  end,
  width = function()
    return (call.level_size(simulation, 0))
  end,
  height = function()
    return (call.level_size(simulation, 1))
  end,
}, {
  time_scale = function(scale)
    expect.between(scale, 0, 100, "`world.time_scale`")
    call.set_time_scale(simulation, scale)
  end,
})

return world
