local story = require("shared.story")

---@class SunkenBell: hotcel.Entity
local SunkenBell = {}

function SunkenBell:use()
  if world.count("crab_king") > 0 then
    story.say("hero", "bell.guarded")
    return
  end
  story.say("hero", "bell.found", function()
    sound.play("sounds/fanfare")
    game.go("ending", nil, "slow_fade")
  end)
end

return SunkenBell
