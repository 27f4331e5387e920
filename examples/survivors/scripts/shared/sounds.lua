local GAP = 0.07

local sounds = {}

---@type table<string, number>
local last_played = {}

---For what can happen a hundred times in a tick.
---@param name hotcel.Sound
function sounds.play_sparingly(name)
  if game.time - (last_played[name] or -GAP) >= GAP then
    last_played[name] = game.time
    sound.play(name, { pitch = 0.9 + math.random() * 0.25 })
  end
end

return sounds
