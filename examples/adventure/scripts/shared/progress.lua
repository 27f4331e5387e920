-- What a save holds. It all lives in game.state.progress, so saving is writing that one table.

local SLOT = "adventure"

local progress = {}

---@class Progress
---@field level hotcel.Level
---@field door? string The door that the hero came in by.
---@field health? number The hero's, when it was saved.
---@field items table<string, integer>
---@field done table<string, boolean> Chests opened, doors unlocked and so on, by placement_id.

---@return Progress
local function current()
  return game.state.progress
end

function progress.reset()
  game.state.progress = { level = "village", items = {}, done = {} }
end

function progress.save()
  local hero = world.find("hero")
  current().health = hero and hero.alive and hero.health or nil
  save.write(SLOT, current())
end

---@return boolean
function progress.has_save()
  return save.read(SLOT) ~= nil
end

function progress.load()
  game.state.progress = save.read(SLOT)
end

--- Goes to where the hero last came in.
function progress.play()
  local place = current()
  game.go(place.level, { door = place.door, health = place.health }, "fade")
end

---@param door? string
function progress.enter_level(door)
  current().level, current().door = game.level, door
  progress.save()
end

---@param item string
---@return integer
function progress.count(item)
  return current().items[item] or 0
end

---@param item string
---@return boolean
function progress.has(item)
  return progress.count(item) > 0
end

---@param item string
---@param count integer Below 0, it takes some away.
function progress.add(item, count)
  current().items[item] = progress.count(item) + count
end

---@param entity hotcel.Entity
---@return boolean
function progress.is_done(entity)
  return current().done[entity.placement_id] == true
end

---@param entity hotcel.Entity
function progress.mark_done(entity)
  current().done[entity.placement_id] = true
  progress.save()
end

return progress
