-- Brings enemies into the world.

local swarm = {}

-- From the hero: just beyond the screen's corners, and well beyond them.
swarm.ARRIVAL_DISTANCE = 285
swarm.STRAY_DISTANCE = 400

---@param hero Hero
---@param kind hotcel.Kind
---@param distance? number Default: out of sight.
---@return hotcel.Entity
function swarm.spawn(hero, kind, distance)
  local angle = math.random() * 2 * math.pi
  distance = distance or swarm.ARRIVAL_DISTANCE + math.random() * 30
  return world.spawn(kind, { cx = hero.cx + math.cos(angle) * distance, cy = hero.cy + math.sin(angle) * distance })
end

---Adds to the enemies, as far as the wave's `crowd` has room.
---@param hero Hero
---@param wave table As in `data.waves`.
---@param count number
function swarm.reinforce(hero, wave, count)
  for _ = 1, math.min(count, wave.crowd - world.count("enemy")) do
    local enemy = swarm.spawn(hero, wave.kinds[math.random(#wave.kinds)])
    enemy.health = enemy.health * wave.toughness
  end
end

return swarm
