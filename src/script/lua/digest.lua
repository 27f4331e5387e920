-- The Lua half of a game's digest: the own fields of its first entities and of its two scripts, and `game.state`.
--
-- Recordings hold digests, so what goes into one must never change.

local SLOT = require("slot")
local directors = require("directors")
local entities = require("entities")
local native = require("native")
local run = require("run")
local view = require("view")

local call, simulation = native.call, native.simulation

local MOST_ENTITIES, MOST_KEYS, RANGE = 256, 64, 2 ^ 32

---@param seed number
---@param value any
---@return number
local function mixed(seed, value)
  if type(value) == "string" then
    return (call.digest_text(simulation, seed, value, math.min(#value, 256)))
  end
  return (call.digest_number(simulation, seed, type(value) == "number" and value or value == true and 1 or 0))
end

---A sum, so that the order of keys does not matter. A large table counts for nothing.
---@param seed number
---@param subject table
---@param depth integer
---@return number
local function of_table(seed, subject, depth)
  local sum, count = seed, 0
  for key, value in next, subject do
    if key ~= SLOT then
      count = count + 1
      if count > MOST_KEYS then
        return seed
      end
      local is_opened = depth > 1 and type(value) == "table" and not view.is_entity(value)
      sum = sum + (is_opened and of_table(mixed(seed, key), value, depth - 1) or mixed(mixed(seed, key), value))
    end
  end
  return sum % RANGE
end

---@return number
return function()
  local digest, left = of_table(0, run.state, 2), MOST_ENTITIES
  digest = of_table(of_table(digest, directors.game or {}, 1), directors.level or {}, 1)
  for slot = 0, entities.slots - 1 do
    if left == 0 then
      break
    elseif view.slot_of(entities.by_slot[slot]) then
      digest, left = of_table(digest, entities.by_slot[slot], 1), left - 1
    end
  end
  return digest
end
