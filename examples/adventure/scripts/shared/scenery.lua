local scenery = {}

--- Readies the village as a backdrop, for the title and the ending.
function scenery.begin()
  -- He is persistent, so he has come along.
  local hero = world.find("hero")
  if hero then
    hero:remove()
  end
  shaders.on_layer("light", nil)
  music.play("music/overworld", { fade = 1 })
end

return scenery
