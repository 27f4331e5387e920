-- The two things that open a dialogue: someone speaks, or the hero gets something.

local overlay = require("shared.overlay")
local progress = require("shared.progress")

local story = {}

---@param speaker? string A key of data.portraits.
---@param phrase hotcel.Phrase
---@param afterwards? fun()
function story.say(speaker, phrase, afterwards)
  overlay.open("dialogue", {
    phrase = phrase,
    heading = speaker and "names." .. speaker,
    picture = speaker and data.portraits[speaker],
    afterwards = afterwards,
  })
end

---@param item string A key of data.items.
---@param count integer
function story.give(item, count)
  progress.add(item, count)
  progress.save()
  sound.play("sounds/fanfare")
  overlay.open("dialogue", {
    phrase = "items." .. item .. ".found",
    heading = "items." .. item .. ".name",
    picture = data.items[item].icon,
    picture_scale = 2,
    count = count,
  })
end

return story
