-- `pairs` and `next` in an order that is the same in every run.
--
-- LuaJIT's own order follows addresses. Here numbers come first, then strings, booleans and
-- entities, each in rising order, then any other keys as they were made. Sorted keys are kept, and one
-- unordered pass tells whether they are still a table's keys. Small tables with the same keys share them.

local SLOT = require("slot")
local expect = require("expect")
local fold = require("fold")
local host = require("host")
local view = require("view")

local next, type, rawget, rawequal = next, type, rawget, rawequal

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
---@field following table<any, any> Each key's successor, from `ENDS` round to `ENDS`.
---@field step fun(subject: table, key: any): any, any

local ENDS, LISTING = {}, {}
local FEW_KEYS, MOST_BRANCHES = 16, 16384

---A tree of keys in LuaJIT's own order, with a listing where a table's keys end.
local shapes, branches = {}, 0
---Those of larger tables. Keys that can be collected are held weakly, by way of their listing.
---@type table<table, Listing>, table<table, Listing>
local listings, anchors = setmetatable({}, { __mode = "kv" }), setmetatable({}, { __mode = "k" })

---@param branch table
---@param key any
---@return table?
local function branch_of(branch, key)
  return branch[key]
end

---@param subject table
---@return Listing?
local function shared_listing(subject)
  local branch = fold(subject, branch_of, shapes)
  return branch and branch[LISTING]
end

---@param subject table
---@param listing Listing
local function share(subject, listing)
  if branches > MOST_BRANCHES then
    shapes, branches = {}, 0
  end
  local branch = shapes
  for key in next, subject do
    if not branch[key] then
      branch[key], branches = {}, branches + 1
    end
    branch = branch[key]
  end
  branch[LISTING] = listing
end

---@param keys table In order.
---@return Listing
local function new_listing(keys)
  local following, last = {}, ENDS
  for _, key in ipairs(keys) do
    following[last], last = key, key
  end
  following[last] = ENDS
  local function step(subject, key)
    key = following[key == nil and ENDS or key]
    if rawequal(key, ENDS) then
      return nil
    end
    local value = rawget(subject, key)
    if value == nil then
      return step(subject, key)
    end
    return key, value
  end
  keys.count, keys.following, keys.step = #keys, following, step
  return keys
end

local NO_KEYS = new_listing({})

---The keys of an earlier listing that are still there, and the new ones, all in order.
---@param subject table
---@param earlier Listing
---@param added any[]
---@return any[]
local function merged(subject, earlier, added)
  local keys, count, taken = {}, 0, 0
  for _, key in ipairs(earlier) do
    while added[taken + 1] ~= nil and precedes(added[taken + 1], key) do
      count, taken = count + 1, taken + 1
      keys[count] = added[taken]
    end
    if rawget(subject, key) ~= nil then
      count = count + 1
      keys[count] = key
    end
  end
  return (table.move(added, taken + 1, #added, count + 1, keys))
end

---@param subject table
---@return Listing
local function own_listing(subject)
  local earlier = listings[subject] or NO_KEYS
  local following, added, count = earlier.following, {}, 0
  local common_type, is_plain = nil, true
  for key in next, subject do
    if following[key] ~= nil then
      count = count + 1
    elseif not rawequal(key, SLOT) then
      added[#added + 1] = key
      common_type, is_plain = (#added == 1 or common_type == type(key)) and type(key), is_plain and RANKS[type(key)] ~= nil
    end
  end
  if #added == 0 and count == earlier.count and count > 0 then
    return earlier
  end
  table.sort(added, common_type ~= "string" and common_type ~= "number" and precedes or nil)
  local listing = new_listing(count == 0 and added or merged(subject, earlier, added))
  is_plain = is_plain and (count == 0 or anchors[subject] ~= nil)
  listings[subject], anchors[subject] = listing, is_plain and listing or nil
  if is_plain and listing.count <= FEW_KEYS then
    share(subject, listing)
  end
  return listing
end

---@param subject table
---@param key any
---@return any key
---@return any value
function order.next(subject, key)
  expect.type(subject, "table", "next: the first argument")
  local listing = shared_listing(subject)
  if key == nil and not listing and not listings[subject] then
    -- The least key alone is cheaper than the whole order, and often all that is wanted.
    for candidate in next, subject do
      if not rawequal(candidate, SLOT) and (key == nil or precedes(candidate, key)) then
        key = candidate
      end
    end
    if key == nil then
      return nil
    end
    return key, rawget(subject, key)
  end
  listing = listing or key ~= nil and listings[subject] or own_listing(subject)
  if key ~= nil and listing.following[key] == nil then
    -- It has been deleted during the walk, which is allowed.
    local index = 0
    while index < listing.count and precedes(listing[index + 1], key) do
      index = index + 1
    end
    key = listing[index]
  end
  return listing.step(subject, key)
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
  local listing, length = shared_listing(subject), 0
  if listing then
    return listing.step, subject, nil
  end
  for key in next, subject do
    length = length + 1
    if key ~= length then
      return own_listing(subject).step, subject, nil
    end
  end
  return step_array, { subject, length }, nil
end

---As `fold`, but in order.
---@param subject table
---@param step fun(state: any, key: any, value: any): any
---@param state any
function order.fold(subject, step, state)
  fold(subject, step, state, (shared_listing(subject) or own_listing(subject)).step)
end

return order
