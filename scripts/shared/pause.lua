local pause = {}

---@return boolean
function pause.is_on()
  return world.time_scale == 0
end

function pause.toggle()
  world.time_scale = pause.is_on() and 1 or 0
  sound.play("sounds/menu")
end

function pause.draw_menu()
  draw.rect(0, 0, camera.w, camera.h, { color = data.colors.shadow, alpha = 0.5 })
  local goes_back = ui.menu("pause", { title = "Paused" }, function()
    if ui.button("Resume") then pause.toggle() end
    if ui.button("Start again") then game.go("flight", nil, "night") end
    if ui.button("Options") then ui.open_options() end
    if ui.button("Quit to title") then game.go("title", nil, "night") end
  end)
  if goes_back then pause.toggle() end
end

return pause
