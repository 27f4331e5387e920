-- The upgrades themselves are in assets/upgrades.toml.

local upgrades = {}

---@param hero Hero
---@param upgrade table
---@return integer rank How many times he has taken it.
function upgrades.rank(hero, upgrade)
  return hero.ranks[upgrade.name] or 0
end

---@param hero Hero
---@param count integer
---@return table[] offers Different upgrades, by chance. Fewer than `count`, if no more are left.
function upgrades.offer(hero, count)
  local open, offers = {}, {}
  for _, upgrade in ipairs(data.upgrades) do
    if upgrades.rank(hero, upgrade) < (upgrade.limit or math.huge) then
      table.insert(open, upgrade)
    end
  end
  for index = 1, math.min(count, #open) do
    offers[index] = table.remove(open, math.random(#open))
  end
  return offers
end

---@param hero Hero
---@param upgrade table
function upgrades.take(hero, upgrade)
  hero.ranks[upgrade.name] = upgrades.rank(hero, upgrade) + 1
  for field, amount in pairs(upgrade.adds) do
    hero[field] = hero[field] + amount
  end
  hero.health = math.min(hero.health, hero.max_health)
end

return upgrades
