local progress = require("shared.progress")
local story = require("shared.story")

---@class Chest: hotcel.Entity
---@field item string
---@field count integer
---@field needs_torches boolean
local Chest = {}

---@return boolean
local function all_torches_are_lit()
  for _, torch in ipairs(world.all("cold_torch")) do
    if not progress.is_done(torch) then
      return false
    end
  end
  return true
end

function Chest:init()
  if progress.is_done(self) then
    self:show_open()
  elseif self.needs_torches then
    self:task(self.hide_until_lit)
  end
end

function Chest:hide_until_lit()
  self.visible, self.solid, self.is_disabled = false, false, true
  while not all_torches_are_lit() do
    wait(0.3)
  end
  self.visible, self.solid, self.is_disabled = true, true, false
  world.spawn("glow", { radius = 40 }):attach_to(self)
  sound.play("sounds/bell", { pitch = 2, volume = 0.6 })
  particles.burst("smoke", self.cx, self.cy)
  camera.shake(2)
end

function Chest:show_open()
  self.sprite, self.is_disabled = "chest_open", true
end

function Chest:use()
  self:show_open()
  sound.play("sounds/chest")
  story.give(self.item, self.count)
  progress.mark_done(self)
end

return Chest
