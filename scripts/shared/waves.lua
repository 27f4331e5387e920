-- Spawns what assets/waves.toml describes.

local ENTRY_Y = -24

local waves = {}

---@param squad table
local function send(squad)
  wait(squad.at)
  for index = 0, (squad.count or 1) - 1 do
    local fields = { cx = squad.x + index * (squad.step or 0), cy = ENTRY_Y }
    for key, value in pairs(squad.with or {}) do
      fields[key] = value
    end
    world.spawn(squad.kind, fields)
    wait(squad.gap)
  end
end

---Gives each squad a task of its own, so that they can overlap.
---@param wave table
---@param owner hotcel.Timers
function waves.launch(wave, owner)
  for _, squad in ipairs(wave.squads) do
    owner:task(function()
      send(squad)
    end)
  end
end

return waves
