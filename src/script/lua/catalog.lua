-- The game's content by name and by id, as the rest of the engine looks it up.

---@class Names
---@field what string The word for one of them, in messages.
---@field ids table<string, integer>
---@field items table<integer, any> By id, from 0.
---@field list any[] The same, from 1.

---@class Group
---@field kind_id integer
---@field kind string
---@field script_name string?
---@field tags table<string, true>
---@field unpausable boolean
---@field persistent boolean
---@field immunity_after_hit number

---@class Catalog
---@field tick_rate integer
---@field nesting integer
---@field most_entities integer
---@field most_bytes integer
---@field script string? The game's.
---@field groups table<integer, Group> By id, from 0.
---@field sprites Names
---@field layers Names
---@field tiles Names
---@field kinds Names
---@field levels Names
---@field actions Names
---@field tags Names
---@field sounds Names
---@field buses Names
---@field fonts Names
---@field shaders Names
---@field blends Names
---@field buttons Names
---@field particles Names
---@field transitions Names
---@field languages Names
---@field theme table<string, any>
---@field [string] any
local catalog = { tick_rate = 60 }

local WORDS = {
  sprites = "sprite",
  layers = "layer",
  tiles = "tile",
  kinds = "kind",
  levels = "level",
  actions = "action",
  tags = "tag",
  sounds = "sound",
  buses = "bus",
  fonts = "font",
  shaders = "shader",
  blends = "blend",
  buttons = "key or button",
  particles = "kind of particle",
  transitions = "transition",
  languages = "language",
}
for key, what in pairs(WORDS) do
  catalog[key] = { what = what, ids = {}, items = {}, list = {} }
end

---@param content table From `convert::content`.
function catalog.install_limits(content)
  catalog.nesting, catalog.most_entities, catalog.most_bytes = content.nesting, content.most_entities, content.most_bytes
end

---@param content table From `convert::content`.
function catalog.install(content)
  catalog.install_limits(content)
  catalog.tick_rate, catalog.script, catalog.theme = content.tick_rate, content.script, content.theme
  for key in pairs(WORDS) do
    local ids, items = {}, {}
    for position, item in ipairs(content[key]) do
      items[position - 1] = type(item) == "string" and { name = item } or item
      ids[items[position - 1].name] = ids[items[position - 1].name] or position - 1
    end
    catalog[key].ids, catalog[key].items, catalog[key].list = ids, items, table.move(items, 0, #content[key] - 1, 1, {})
  end
  catalog.groups = {}
  for position, group in ipairs(content.groups) do
    group.kind, catalog.groups[position - 1] = catalog.kinds.items[group.kind_id].name, group
  end
end

return catalog
