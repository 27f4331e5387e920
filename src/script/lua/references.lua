-- Puts entities where a level's file refers to them. Until then each is a table that holds its placement's id.

local entities = require("entities")
local view = require("view")

local KEY = require("host").reference_key

local references = {}

---@return table<string, hotcel.Entity>
local function placed()
  local by_id = {}
  for slot = 0, entities.slots - 1 do
    local entity = entities.by_slot[slot]
    if view.slot_of(entity) and entity.placement_id then
      by_id[entity.placement_id] = entity
    end
  end
  return by_id
end

---@return fun(holder: table, declared: table) resolve It replaces the references that `holder` has where `declared` has one.
function references.resolver()
  local by_id
  local function resolve(holder, declared)
    for key, value in next, declared do
      local own = rawget(holder, key)
      if type(value) == "table" and type(own) == "table" and not view.is_entity(own) then
        if rawget(own, KEY) then
          by_id = by_id or placed()
          rawset(holder, key, by_id[own[KEY]])
        else
          resolve(own, value)
        end
      end
    end
  end
  return resolve
end

return references
