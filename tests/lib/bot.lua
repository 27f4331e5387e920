-- A pilot that reads the world and holds the same buttons as a player.

local LOOK_AHEAD = { 0.05, 0.12, 0.2, 0.3, 0.42 } -- Seconds.
local ROOM = 10 -- The pixels that it likes to have between itself and harm.

local bot = {}

---Where it wants to be: on a pickup, or else below an enemy.
---@param player hotcel.Entity
---@return number x
---@return number y
local function goal(player)
  local pickup = world.nearest(player.cx, player.cy, "pickup")
  if pickup and pickup.cy > 120 then
    return pickup.cx, pickup.cy
  end
  local enemy = world.find("boss") or world.nearest(player.cx, 60, "enemy")
  return enemy and enemy.cx + enemy.vx * 0.4 or world.width / 2, 260
end

---How close flying at this velocity comes to harm.
---@param player hotcel.Entity
---@param vx number
---@param vy number
---@param threats hotcel.Entity[]
---@return number
local function danger(player, vx, vy, threats)
  local sum = 0
  for _, seconds in ipairs(LOOK_AHEAD) do
    local x = math.max(0, math.min(player.cx + vx * seconds, world.width))
    local y = math.max(0, math.min(player.cy + vy * seconds, world.height))
    for _, threat in ipairs(threats) do
      local gap_x = math.abs(threat.cx + threat.vx * seconds - x) - (threat.w + player.w) / 2
      local gap_y = math.abs(threat.cy + threat.vy * seconds - y) - (threat.h + player.h) / 2
      sum = sum + math.max(0, ROOM - math.max(gap_x, gap_y)) ^ 2 / seconds
    end
  end
  return sum
end

---Holds the best of the nine ways to steer.
---@param t hotcel.Test
---@param player hotcel.Entity
function bot.steer(t, player)
  local threats = world.in_circle(player.cx, player.cy, 100, "hostile")
  local goal_x, goal_y = goal(player)
  local least, best_across, best_down = math.huge, 0, 0
  for across = -1, 1 do
    for down = -1, 1 do
      local speed = player.speed / math.max(1, math.sqrt(across ^ 2 + down ^ 2))
      local vx, vy = across * speed, down * speed
      local detour = math.abs(player.cx + vx * 0.05 - goal_x) + math.abs(player.cy + vy * 0.05 - goal_y)
      local cost = danger(player, vx, vy, threats) + detour * 4
      if cost < least then
        least, best_across, best_down = cost, across, down
      end
    end
  end
  t:hold("left", best_across < 0)
  t:hold("right", best_across > 0)
  t:hold("up", best_down < 0)
  t:hold("down", best_down > 0)
end

return bot
