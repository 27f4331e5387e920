local overlay = require("shared.overlay")
local progress = require("shared.progress")
local story = require("shared.story")

---@class Fisher: hotcel.Entity
local Fisher = {}

function Fisher:use()
  if not progress.has("sword") then
    story.say("fisher", "fisher.unarmed")
  elseif not progress.has("lantern") then
    story.say("fisher", "fisher.gift", function() story.give("lantern", 1) end)
  else
    story.say("fisher", "fisher.shop", function() overlay.open("shop") end)
  end
end

return Fisher
