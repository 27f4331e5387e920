local progress = require("shared.progress")

local Main = {}

-- So that any level can be played by itself, with --level.
function Main:init()
  progress.reset()
end

return Main
