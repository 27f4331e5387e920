-- Keeps attached entities at their place on their parent.

local entities = require("entities")
local view = require("view")

---@class Attachment
---@field child hotcel.Entity
---@field parent hotcel.Entity
---@field dx number
---@field dy number
---@field placed integer? The last pass that has placed it.

local attachments = {}

---@type table<hotcel.Entity, Attachment>
local by_child = {}
---In the order in which they were made, with some that have been replaced.
---@type Attachment[]
local all = {}

local pass = 0

---@param link Attachment
local function place(link)
  local child, parent = link.child, link.parent
  if by_child[parent] and by_child[parent].placed ~= pass then
    place(by_child[parent])
  end
  link.placed = pass
  local x, y = parent.cx + (parent.flip_x and -link.dx or link.dx), parent.cy + (parent.flip_y and -link.dy or link.dy)
  -- Motion can take a parent past the largest number.
  if x - x == 0 and y - y == 0 then
    child.cx, child.cy = x, y
  end
  child.flip_x, child.flip_y = parent.flip_x, parent.flip_y
end

---Whether `entity` is `ancestor`, or hangs from it.
---@param entity hotcel.Entity
---@param ancestor hotcel.Entity
---@return boolean
function attachments.hangs_from(entity, ancestor)
  return entity == ancestor or by_child[entity] ~= nil and attachments.hangs_from(by_child[entity].parent, ancestor)
end

---@param child hotcel.Entity
---@param link Attachment?
function attachments.set(child, link)
  local jumps = not by_child[child]
  by_child[child] = link
  if link then
    all[#all + 1], pass = link, pass + 1
    place(link)
    if jumps then
      child:teleport(child.x, child.y)
    end
  end
end

function attachments.place_all()
  pass = pass + 1
  for _, link in ipairs(all) do
    if by_child[link.child] == link and view.slot_of(link.child) then
      place(link)
    end
  end
end

---Removes the children of parents that are gone, and forgets what has ended.
function attachments.sweep()
  local kept = 0
  for position = 1, #all do
    local link = all[position]
    all[position] = nil
    if by_child[link.child] == link then
      if not view.slot_of(link.parent) then
        entities.remove(link.child)
      end
      if view.slot_of(link.child) then
        kept = kept + 1
        all[kept] = link
      else
        by_child[link.child] = nil
      end
    end
  end
end

return attachments
