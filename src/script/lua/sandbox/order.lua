-- `pairs` and `next` in an order that is the same in every run.
--
-- LuaJIT's own order follows addresses. Here numbers come first, then strings, booleans and
-- entities, each in rising order, then any other keys as they were made. A table's sorted keys are kept for as long
-- as they are still its keys, which one unordered pass can tell.

local SLOT = require("slot")
local expect = require("expect")
local host = require("host")
local view = require("view")

local next, type, rawget = next, type, rawget

local order = {}

local RANKS = { number = 1, string = 2, boolean = 3 }
local ENTITY, OTHER = 4, 5

local serials = setmetatable({}, { __mode = "k" })

---@param key any
---@return integer rank
---@return number|string value
local function standing(key)
  local rank = RANKS[type(key)]
  if rank == RANKS.boolean then
    return rank, key and 1 or 0
  elseif rank then
    return rank, key
  elseif view.is_entity(key) then
    return ENTITY, key.id
  elseif not serials[key] then
    serials[key] = host.serial(key)
  end
  return OTHER, serials[key]
end

---@param a any
---@param b any
---@return boolean
local function precedes(a, b)
  local rank_a, value_a = standing(a)
  local rank_b, value_b = standing(b)
  if rank_a ~= rank_b then
    return rank_a < rank_b
  end
  return value_a < value_b
end

---@class Listing
---@field [integer] any The keys, in order.
---@field count integer
---@field position table<any, integer>

---@type table<table, Listing>
local listings = setmetatable({}, { __mode = "kv" })

---@param subject table
---@return Listing
local function sorted_keys(subject)
  local keys, count, common_type = { position = {} }, 0, nil
  for key in next, subject do
    if key ~= SLOT then
      count = count + 1
      keys[count] = key
      common_type = (count == 1 or common_type == type(key)) and type(key)
    end
  end
  table.sort(keys, common_type ~= "string" and common_type ~= "number" and precedes or nil)
  for index = 1, count do
    keys.position[keys[index]] = index
  end
  keys.count, listings[subject] = count, keys
  return keys
end

---@param subject table
---@return Listing
local function listing_of(subject)
  local keys = listings[subject]
  if not keys then
    return sorted_keys(subject)
  end
  -- Keys that have gone since are skipped anyway, so only new ones matter, or many gone.
  local position, count = keys.position, 0
  for key in next, subject do
    if not position[key] and key ~= SLOT then
      return sorted_keys(subject)
    end
    count = count + 1
  end
  return count * 2 >= keys.count and keys or sorted_keys(subject)
end

---@param subject table
---@param keys Listing
---@param index integer
---@return any key
---@return any value
local function first_after(subject, keys, index)
  if index >= keys.count then
    return nil
  end
  local key = keys[index + 1]
  local value = rawget(subject, key)
  if value == nil then
    return first_after(subject, keys, index + 1)
  end
  return key, value
end

---@param walk { [1]: table, [2]: Listing }
---@param key any
---@return any key
---@return any value
local function step(walk, key)
  return first_after(walk[1], walk[2], key == nil and 0 or walk[2].position[key])
end

---@param subject table
---@param key any
---@return any key
---@return any value
function order.next(subject, key)
  expect.type(subject, "table", "next: the first argument")
  if key == nil then
    -- The least key alone is cheaper than the whole order, and often all that is wanted.
    local keys = listings[subject] and listing_of(subject)
    if keys then
      return first_after(subject, keys, 0)
    end
    for candidate in next, subject do
      if candidate ~= SLOT and (key == nil or precedes(candidate, key)) then
        key = candidate
      end
    end
    if key == nil then
      return nil
    end
    return key, rawget(subject, key)
  end
  local keys = listings[subject] or sorted_keys(subject)
  local index = keys.position[key]
  if not index then
    -- It has been deleted during the walk, which is allowed.
    index = 0
    while index < keys.count and precedes(keys[index + 1], key) do
      index = index + 1
    end
  end
  return first_after(subject, keys, index)
end

---@param walk { [1]: table, [2]: integer }
---@param index integer?
---@return integer? key
---@return any value
local function step_array(walk, index)
  index = (index or 0) + 1
  if index > walk[2] then
    return nil
  end
  local value = rawget(walk[1], index)
  if value == nil then
    return step_array(walk, index)
  end
  return index, value
end

---@param subject table
---@return function, table, nil
function order.pairs(subject)
  expect.type(subject, "table", "pairs: the argument")
  local length = 0
  for key in next, subject do
    length = length + 1
    if key ~= length then
      return step, { subject, listing_of(subject) }, nil
    end
  end
  return step_array, { subject, length }, nil
end

return order
