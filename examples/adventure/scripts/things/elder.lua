local progress = require("shared.progress")
local story = require("shared.story")

---@class Elder: hotcel.Entity
local Elder = {}

function Elder:use()
  if not progress.has("sword") then
    story.say("elder", "elder.quest")
  elseif not progress.has("lantern") then
    story.say("elder", "elder.lantern")
  else
    story.say("elder", "elder.advice")
  end
end

return Elder
