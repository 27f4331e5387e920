---@class Main: hotcel.Timers
local Main = {}

function Main:init()
  music.play("music/harbour", { fade = 1 })
end

return Main
