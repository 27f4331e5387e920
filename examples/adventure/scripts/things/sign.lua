local story = require("shared.story")

---@class Sign: hotcel.Entity
---@field phrase hotcel.Phrase
local Sign = {}

function Sign:use()
  story.say(nil, self.phrase)
end

return Sign
