local scenery = {}

--- Readies the village as a backdrop, for the title and the ending.
function scenery.begin()
  for _, tag in ipairs({ "hero", "enemy", "doorway" }) do
    for _, entity in ipairs(world.all(tag)) do
      entity:remove()
    end
  end
  shaders.on_layer("light", nil)
  music.play(world.properties.music, { fade = 1 })
end

return scenery
