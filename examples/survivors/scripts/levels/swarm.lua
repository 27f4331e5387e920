-- A stress scene: a full crowd round a hero with all three weapons, who cannot die and never levels up.

local swarm = require("shared.swarm")

local wave = { kinds = { "moth", "moth", "bat", "beetle", "horned_beetle" }, crowd = 3000, toughness = 1 }

---@class Swarm: hotcel.Timers
local Swarm = {}

function Swarm:init()
  local hero = world.find("hero") --[[@as Hero]]
  hero.immunity = 1e6
  hero.bolts, hero.embers, hero.flare_rank = 3, 3, 3
  self.hero = hero
  for index = 1, wave.crowd do
    -- The root spreads them evenly over the disc.
    swarm.spawn(hero, wave.kinds[index % #wave.kinds + 1], 40 + math.sqrt(math.random()) * 300)
  end
end

function Swarm:update()
  swarm.reinforce(self.hero, wave, wave.crowd)
end

return Swarm
