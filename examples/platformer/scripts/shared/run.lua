-- One attempt at the whole game. It lives in `game.state`, which is kept across levels.

local run = {}

function run.reset()
  game.state.started = world.time
  game.state.deaths = 0
end

function run.start()
  run.reset()
  game.state.from_title = true
  game.go("foothills", nil, "dusk")
end

---`world.time` leaves out pauses, and so does this.
---@return number
function run.seconds()
  return world.time - game.state.started
end

---@param place hotcel.Entity
function run.set_checkpoint(place)
  game.state.checkpoint = { x = place.cx, floor = place.y + place.h }
end

---@return number? seconds
function run.best()
  local record = save.read("record")
  return record and record.seconds
end

---Keeps the run's time if it is the best so far. One begun with `--level` does not count.
---@param seconds number
---@return boolean is_record
function run.keep_best(seconds)
  if not game.state.from_title or seconds >= (run.best() or math.huge) then
    return false
  end
  save.write("record", { seconds = seconds })
  return true
end

return run
