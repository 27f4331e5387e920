-- Each easing takes the share of the time that has passed, and gives the share of the way.

---@param time number
---@return number
local function bounce_out(time)
  local centre, depth = 2.625, 0.984375
  if time < 1 / 2.75 then
    centre, depth = 0, 0
  elseif time < 2 / 2.75 then
    centre, depth = 1.5, 0.75
  elseif time < 2.5 / 2.75 then
    centre, depth = 2.25, 0.9375
  end
  return (time * 2.75 - centre) * (time * 2.75 - centre) + depth
end

---How each family starts. Ending is that turned about, and both is one after the other.
---@type table<string, fun(time: number): number>
local STARTS = {
  quad = function(time)
    return time * time
  end,
  cubic = function(time)
    return time * time * time
  end,
  sine = function(time)
    return 1 - math.cos(time * math.pi / 2)
  end,
  expo = function(time)
    return (2 ^ (10 * time) - 1) / 1023
  end,
  back = function(time)
    return time * time * (2.70158 * time - 1.70158)
  end,
  elastic = function(time)
    return (2 ^ (10 * time) - 1) / 1023 * math.cos((1 - time) * 20 * math.pi / 3)
  end,
  bounce = function(time)
    return 1 - bounce_out(1 - time)
  end,
}

---@type table<string, fun(time: number): number>
local easings = {
  linear = function(time)
    return time
  end,
}

for family, start in pairs(STARTS) do
  easings["in_" .. family] = start
  easings["out_" .. family] = function(time)
    return 1 - start(1 - time)
  end
  easings["in_out_" .. family] = function(time)
    return time < 0.5 and start(time * 2) / 2 or 1 - start(2 - time * 2) / 2
  end
end

return easings
