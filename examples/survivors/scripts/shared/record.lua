-- The best night so far: the longest, and of equals the one with most enemies burnt.

---@alias Result { seconds: integer, kills: integer }

local record = {}

---@return Result?
function record.best()
  return save.read("best")
end

---@param result Result
---@return boolean is_best
function record.submit(result)
  local best = record.best()
  local is_best = not best
    or result.seconds > best.seconds
    or (result.seconds == best.seconds and result.kills > best.kills)
  if is_best then
    save.write("best", result)
  end
  return is_best
end

---@param seconds number
---@return string
function record.clock(seconds)
  seconds = math.ceil(seconds)
  return ("%d:%02d"):format(math.floor(seconds / 60), seconds % 60)
end

---@param result Result
---@return string
function record.describe(result)
  local lasted = result.seconds >= data.night.seconds and "until dawn" or record.clock(result.seconds)
  return ("%s, %d burnt"):format(lasted, result.kills)
end

return record
