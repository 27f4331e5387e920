local scenery = {}

---Fills the layers behind a level. Their parallax is set in `game.toml`.
function scenery.spawn()
  world.spawn("sky")
  world.spawn("peaks")
  world.spawn("forest")
end

return scenery
