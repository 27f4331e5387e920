function love.conf(config)
  config.window.width, config.window.height, config.window.vsync = 800, 600, 0
  for _, unused in ipairs({ "audio", "joystick", "physics", "sound", "video" }) do
    config.modules[unused] = false
  end
end
