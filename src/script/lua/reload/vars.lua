-- Brings edited `vars` into the entities that started from them.

local entities = require("entities")
local references = require("references")
local values = require("values")

---@param value any
---@return boolean
local function is_record(value)
  return type(value) == "table" and rawget(value, 1) == nil
end

---@param live table
---@param old table
---@param new table
---@param forced table<string, true>
---@param note fun(name: string, changed: boolean)
local function merge(live, old, new, forced, note)
  for _, side in ipairs({ old, new }) do
    for name in next, side do
      ---@type any, any, any
      local was, now, is = old[name], new[name], rawget(live, name)
      if (side == old or was == nil) and not values.equal(was, now) then
        if is_record(was) and is_record(now) and is_record(is) and not forced[name] then
          merge(is, was, now, {}, function(inner, changed)
            note(name .. "." .. inner, changed)
          end)
        else
          local takes_effect = forced[name] or values.equal(was, is)
          if takes_effect then
            rawset(live, name, values.copy(now))
          end
          note(name, takes_effect)
        end
      end
    end
  end
end

---@param edits { slots: integer[], old: table, new: table, forced: table<string, true> }[]
---@param changed table<string, integer>
---@param kept table<string, integer>
return function(edits, changed, kept)
  local resolve = references.resolver()
  for _, edit in ipairs(edits) do
    local kind = entities.by_slot[edit.slots[1]].kind
    local function note(name, took_effect)
      local tally, key = took_effect and changed or kept, kind .. "." .. name
      tally[key] = (tally[key] or 0) + 1
    end
    for _, slot in ipairs(edit.slots) do
      merge(entities.by_slot[slot], edit.old, edit.new, edit.forced, note)
      resolve(entities.by_slot[slot], edit.new)
    end
  end
end
