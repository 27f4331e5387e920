-- Each weapon is a task of the hero's, which reads his upgrades as it goes.

local bolt, flare = data.weapons.bolt, data.weapons.flare

local FLARE_SPRITE_RADIUS = 29

local weapons = {}

---@param hero Hero
function weapons.shoot_bolts(hero)
  while true do
    wait(bolt.seconds / hero.haste)
    local target = world.nearest(hero.cx, hero.cy, "enemy")
    if target and not target.offscreen then
      for index = 0, hero.bolts - 1 do
        -- The first flies true, and the others fan out to either side in turn.
        local angle = hero:angle_to(target) + math.ceil(index / 2) * (-1) ^ index * bolt.spread
        local fields = { cx = hero.cx, cy = hero.cy, angle = angle, damage = bolt.damage * hero.might }
        world.spawn("bolt", fields):aim(angle, bolt.speed)
      end
      sound.play("sounds/shoot")
    end
  end
end

---@param hero Hero
function weapons.tend_embers(hero)
  while true do
    wait(0.1)
    for index = world.count("ember") + 1, hero.embers do
      world.spawn("ember", { hero = hero, index = index })
    end
  end
end

---@param hero Hero
function weapons.cast_flares(hero)
  while true do
    wait(flare.seconds / hero.haste)
    if hero.flare_rank > 0 then
      local radius = flare.radius + flare.radius_a_rank * hero.flare_rank
      for _, enemy in ipairs(world.in_circle(hero.cx, hero.cy, radius, "enemy")) do
        world.hurt(enemy, flare.damage * hero.might, hero)
      end
      local ring, scale = world.spawn("flare", { cx = hero.cx, cy = hero.cy }), radius / FLARE_SPRITE_RADIUS
      ring:tween(0.3, { scale_x = scale, scale_y = scale }, "out_expo")
      ring:tween(0.4, { alpha = 0 }, "in_quad")
      sound.play("sounds/flare")
    end
  end
end

return weapons
