-- How an entity's table reaches the engine's fields, which live in Rust's columns.
--
-- `__index` and `__newindex` are each a chain of `if key == ...`, written out from the list of
-- fields. In compiled code the key is a constant, so the chain folds away and leaves one load or
-- store. A table of getters would cost a look-up and a guard for every access.

local SLOT = require("slot")
local catalog = require("catalog")
local expect = require("expect")
local fields = require("host").fields
local native = require("native")
local run = require("run")

local format, gsub, concat = string.format, string.gsub, table.concat

local view = { LONGEST_IMMUNITY = 1e6 }

-- In these, `s` is the slot, `v` the value, `C` the columns, and `$` the field's name.
local READ = {
  Flag = "C.$[s] ~= 0",
  Sprite = "name_of(sprites, C.$[s])",
  Layer = "name_of(layers, C.$[s])",
  Blend = "name_of(catalog.blends, C.$[s])",
  Shader = "C.$[s] ~= NONE and name_of(catalog.shaders, C.$[s]) or nil",
  Color = "color_text(C.$[s])",
  cx = "C.x[s] + C.w[s] / 2",
  cy = "C.y[s] + C.h[s] / 2",
  immunity = "math.max(C.immune_until[s] - getmeta(e).clock.now, 0) / catalog.tick_rate",
  id = "C.id[s]",
  kind = "getmeta(e).group.kind",
  name = "names[e]",
  placement_id = "(C.placement[s] ~= 0 or getmeta(e).group.persistent) and placement_id(s) or nil",
  age = "(getmeta(e).clock.now - C.born[s]) / catalog.tick_rate",
  frame = "call.frame(simulation, s)",
  alive = "C.health[s] > 0",
  removed = "false",
  on_ground = "C.ground[s] ~= 0 and C.body[s] ~= 0",
  offscreen = "call.is_offscreen(simulation, s) ~= 0",
}
local FINITE = "if type(v) ~= 'number' or v - v ~= 0 then expect.number(v, '`$`') end "
local CHECK = {
  Number = FINITE,
  Length = "expect.length(v, '`$`') ",
  Amount = "if type(v) ~= 'number' or v ~= v then expect.refuse('`$`', 'a number', v) end ",
  Flag = "if type(v) ~= 'boolean' then expect.refuse('`$`', 'true or false', v) end v = v and 1 or 0 ",
  Sprite = "v = v == nil and NONE or expect.id(sprites, v, '`$`') ",
  Layer = "v = expect.id(layers, v, '`$`') ",
  Blend = "v = expect.id(catalog.blends, v, '`$`') ",
  Shader = "v = v == nil and NONE or expect.id(catalog.shaders, v, '`$`') ",
  Color = "v = expect.color(v, '`$`') ",
  cx = FINITE,
  cy = FINITE,
  immunity = "expect.between(v, 0, " .. view.LONGEST_IMMUNITY .. ", '`$`') ",
}
local BOX = "C.$[s] = v moved(s)"
local WRITE = {
  x = BOX,
  y = BOX,
  w = BOX,
  h = BOX,
  cx = "C.x[s] = v - C.w[s] / 2 moved(s)",
  cy = "C.y[s] = v - C.h[s] / 2 moved(s)",
  immunity = "C.immune_until[s] = v > 0 and getmeta(e).clock.now + call.ticks(simulation, v) or 0",
  solid = "if C.solid[s] ~= v then C.solid[s] = v moved(s) call.note_solids_changed(simulation) end",
  health = "C.health[s] = v if v > 0 then C.mourned[s] = 0 end",
  sprite = "if C.sprite[s] ~= v then C.sprite[s] = v call.restart_animation(simulation, s) end",
  animation_speed = "local now = getmeta(e).clock.now C.played[s] = C.played[s] + (now - C.sprite_start[s]) * C.$[s] C.sprite_start[s], C.$[s] = now, v",
}
---Tested before anything else, for the interpreter's sake.
local COMMONEST = 4

local SOURCE = [[
local SLOT, native, catalog, expect, names, position, methods, name_of, color_text, set_own, placement_id = ...
local C, moved, call, simulation = native.columns, native.moved, native.call, native.simulation
local sprites, layers, type, getmeta, NONE = catalog.sprites, catalog.layers, type, debug.getmetatable, 2^32 - 1

local function index(e, k)
  local s = e[SLOT]
  %s
  if not position[k] then return methods[k] or getmeta(e).script[k] end
  %s
end

local function newindex(e, k, v)
  local s = e[SLOT]
  %s
  set_own(e, k, v)
end

local function check(k, v)
%s
end
local function last_values(e, s, with_styling)
  if not with_styling then return { %s } end
  return { %s }
end

return index, newindex, check, last_values
]]

---Each field's position in a removed entity's last values.
---@type table<string, integer>
local position = {}
local reads, tests, writes, checks, read_only = {}, {}, {}, {}, {}

---@param name string
---@param holds string?
---@param writable boolean
---@param is_styling boolean?
local function declare(name, holds, writable, is_styling)
  local read = gsub(READ[name] or READ[holds] or "C.$[s]", "%$", name)
  reads[#reads + 1] = read
  position[name] = #reads
  tests[#reads] = format("if k == %q then local v = %s return v end", name, read)
  if writable then
    local check = gsub(CHECK[name] or CHECK[holds], "%$", name)
    local write = check .. gsub(WRITE[name] or "C.$[s] = v", "%$", name)
    checks[#checks + 1] = format("if k == %q then %s end", name, check)
    writes[#writes + 1] = format("if k == %q then %s %s return end", name, write, is_styling and "C.styled[s] = 1" or "")
  else
    read_only[name] = true
  end
end

for _, field in ipairs(fields.stored) do
  if not field.is_styling then
    declare(field.name, field.holds, true)
  end
end
for _, field in ipairs(fields.derived) do
  declare(field.name, nil, field.writable)
end
---The fields after so many are styling, which most entities never set, and their last values leave out.
local UNSTYLED = #reads
for _, field in ipairs(fields.stored) do
  if field.is_styling then
    declare(field.name, field.holds, true, true)
  end
end

---The engine's methods. The API's modules fill it.
---@type table<string, function>
view.methods = {}

---Each of the engine's names, with what it is. The API's modules add theirs.
---@type table<string, string>
view.engine_names = {}
for name in pairs(position) do
  view.engine_names[name] = read_only[name] and "read only" or "one of the engine's fields"
end

---@type table<hotcel.Entity, string>
view.names = setmetatable({}, { __mode = "k" })

---@param names Names
---@param id integer
---@return string?
local function name_of(names, id)
  local item = names.items[id]
  return item and item.name
end

---@param bits integer
---@return string
local function color_text(bits)
  if bits == 0xffffffff then
    return "#ffffff"
  end
  return "#" .. (bits % 256 == 255 and bit.tohex(bit.rshift(bits, 8), 6) or bit.tohex(bits, 8))
end

local MOST_ROOM = 16

---Growing a table takes longer than making it, so a group's next entities get room for the names that its others have had.
---@param meta table
---@param key any
---@return table
function view.make_room(meta, key)
  if not meta.own_names[key] and meta.room < MOST_ROOM and type(key) == "string" then
    meta.own_names[key], meta.room = true, meta.room + 1
  end
  return meta
end

---@param entity table
---@param key any
---@param value any
function view.set_own(entity, key, value)
  local taken = view.engine_names[key]
  if taken then
    expect.fail(format("`%s` cannot be set: it is %s", key, taken))
  end
  view.make_room(debug.getmetatable(entity), key)
  rawset(entity, key, value)
end

local source = format(
  SOURCE,
  concat(tests, "\n", 1, COMMONEST),
  concat(tests, "\n", COMMONEST + 1),
  concat(writes, "\n"),
  concat(checks, "\n"),
  concat(reads, ", ", 1, UNSTYLED),
  concat(reads, ", ")
)
local index, newindex, check, last_values = assert(loadstring(source, "=hotcel/view"))(
  SLOT, native, catalog, expect, view.names, position, view.methods, name_of, color_text, view.set_own, require("host").placement_id
)

---The last values, in full, of the first entity that was removed without styling.
local unstyled_values = {}

---@param entity table
---@param key any
---@return any
local function index_removed(entity, key)
  if position[key] then
    local last = entity[SLOT][position[key]]
    if last == nil and position[key] > UNSTYLED then
      return unstyled_values[position[key]]
    end
    return last
  end
  return view.methods[key] or debug.getmetatable(entity).script[key]
end

---@param entity table
---@param key any
---@param value any
local function newindex_removed(entity, key, value)
  if position[key] and not read_only[key] then
    check(key, value)
    entity[SLOT][position[key]] = value
  else
    view.set_own(entity, key, value)
  end
end

---@param entity hotcel.Entity
---@return string
local function text_of(entity)
  return format("%s #%d", entity.kind, entity.id)
end

local function refuse_copy()
  expect.fail("this is a copy of an entity, which has only the game's own fields", "use the entity itself")
end

---What `getmetatable` gives, and so what a copy of an entity is likely to be given.
view.COPY = {
  __index = function(_, key)
    return position[key] and refuse_copy() or nil
  end,
  __newindex = function(copy, key, value)
    rawset(copy, key, position[key] and refuse_copy() or value)
  end,
}

local NO_CALLBACKS = {}

---The metatable of a group's entities. `callbacks` is its script, for as long as the entity is live.
---@param group Group
---@param script table
---@return table
function view.metatable(group, script)
  local function with(get, set, callbacks)
    local meta = { __index = get, __newindex = set, __tostring = text_of, __metatable = view.COPY }
    meta.group, meta.script, meta.callbacks, meta.own_names, meta.room = group, script, callbacks, {}, 1
    meta.clock = group.unpausable and run.game_clock or run.world_clock
    return meta
  end
  local live = with(index, newindex, script)
  live.once_removed = with(index_removed, newindex_removed, NO_CALLBACKS)
  return live
end

---Copies an entity's fields out of its slot, so that the slot can be given up.
---@param entity table
function view.cut_loose(entity)
  local is_styled = native.columns.styled[entity[SLOT]] ~= 0
  if not is_styled and not unstyled_values[1] then
    unstyled_values = last_values(entity, entity[SLOT], true)
  end
  local last = last_values(entity, entity[SLOT], is_styled)
  last[position.alive], last[position.removed] = false, true
  entity[SLOT] = last
  debug.setmetatable(entity, debug.getmetatable(entity).once_removed)
end

---@param value any
---@return boolean
function view.is_entity(value)
  return type(value) == "table" and rawget(value, SLOT) ~= nil
end

---@param value any
---@param what string
function view.expect_entity(value, what)
  if not view.is_entity(value) then
    expect.refuse(what, "an entity", value)
  end
end

---An entity's slot, unless it has been removed.
---@param entity table
---@return integer?
function view.slot_of(entity)
  local slot = entity[SLOT]
  return type(slot) == "number" and slot or nil
end

return view
