-- One round at the table: the deal, moves and undo, hints, and the finish.

local advice = require("klondike.advice")
local board = require("shared.board")
local round = require("shared.round")
local rules = require("klondike.rules")

local colors = data.colors

---@class Play: hotcel.Timers
local Play = {}

---@param played? Round Nil with `--level play`.
function Play:init(played)
  self.round = played or round.new(1, 1)
  self.position = round.position(self.round)
  self.hand = world.spawn("hand", { name = "hand", play = self })
  board.spawn_cards(self.position)
  self:task(self.run)
end

function Play:run()
  self:deal()
  self.is_under_way = true
  self:keep()
  local autosave = self:every(5, self.keep)
  while not advice.is_decided(self.position) do
    wait()
  end
  self.is_under_way = false
  autosave:cancel()
  while not rules.is_won(self.position) do
    wait(0.1)
    self:try(advice.hint(self.position))
  end
  self:celebrate()
end

function Play:deal()
  sound.play("sounds/shuffle")
  wait(0.4)
  for _, name in ipairs(rules.COLUMNS) do
    board.arrange_pile(self.position, name)
    sound.play("sounds/deal")
    wait(0.08)
  end
  board.arrange(self.position)
end

function Play:celebrate()
  sound.play("sounds/win")
  self:after(1.2, function() world.spawn("win_menu", { round = self.round }) end)
  for _ = 1, 24 do
    for _, kind in ipairs({ "squares", "ribbons" }) do
      local color = colors.confetti[math.random(#colors.confetti)]
      particles.burst(kind, 0, camera.h, { angle = -58, color = color })
      particles.burst(kind, camera.w, camera.h, { angle = -122, color = color })
    end
    wait(0.2)
  end
end

function Play:keep()
  round.keep(self.round)
end

---@return boolean
function Play:is_playing()
  return self.is_under_way == true and world.count("menu") == 0
end

---@return boolean
function Play:is_players_turn()
  return self:is_playing() and not self.hand.grip
end

function Play:show_position()
  self.notice = nil
  board.clear_highlights()
  board.arrange(self.position)
  self:keep()
end

---@param move? Move A legal one. With nil, any lifted cards go back.
function Play:try(move)
  if not move then
    sound.play("sounds/refuse")
  else
    rules.apply(self.position, move)
    table.insert(self.round.moves, move)
    self:mark(move)
  end
  self:show_position()
end

---@param move Move
function Play:mark(move)
  if rules.is_foundation(move.to) then
    local slot = assert(world.find(move.to))
    particles.burst("stars", slot.cx, slot.cy)
    sound.play("sounds/foundation", { pitch = 2 ^ ((#self.position.piles[move.to] - 1) / 12) })
  elseif rules.is_column(move.to) then
    sound.play("sounds/place")
  else
    sound.play(move.to == "stock" and "sounds/shuffle" or "sounds/flip")
  end
end

function Play:undo()
  if table.remove(self.round.moves) then
    self.position = round.position(self.round)
    sound.play("sounds/undo")
    self:show_position()
  end
end

function Play:hint()
  local move = advice.hint(self.position)
  board.clear_highlights()
  if not move then
    self.notice = "No useful move in sight. Undo, or try a new game."
    sound.play("sounds/refuse")
  elseif move.from == "stock" or move.to == "stock" then
    board.highlight(board.top(self.position, "stock"))
  else
    board.highlight(board.top(self.position, move.from, move.count))
    board.highlight(board.top(self.position, move.to))
  end
end

function Play:pause()
  self:keep()
  world.spawn("pause_menu", { round = self.round })
end

function Play:update(dt)
  if self:is_playing() then
    self.round.seconds = self.round.seconds + dt
  end
  if self:is_players_turn() then
    if input.repeated("undo") then self:undo() end
    if input.pressed("hint") then self:hint() end
    if input.pressed("pause") then self:pause() end
  elseif input.pressed("pause") and world.count("pause_menu") > 0 then
    world.all("pause_menu")[1]:remove()
  end
end

function Play:draw_ui()
  local played, waits = self.round, not self:is_playing()
  local function button(label, icon, y, disabled)
    return ui.button(label, { icon = icon, x = 7, y = y, w = 58, disabled = disabled })
  end
  if button("Undo", "icon_undo", 182, waits or #played.moves == 0) then self:undo() end
  if button("Hint", "icon_hint", 205, waits) then self:hint() end
  if button("Menu", "icon_menu", 228, waits) then self:pause() end

  local y = camera.h - 14
  draw.text(("Deal %d, draw %d"):format(played.deal, played.draw), 8, y, { color = colors.dim, shadow = colors.shadow })
  draw.text(self.notice or "", camera.w / 2, y, { align = "center", color = colors.gold, shadow = colors.shadow })
  local progress = ("Moves %d    %s"):format(#played.moves, round.clock(played.seconds))
  draw.text(progress, camera.w - 14, y, { align = "right", color = colors.dim, shadow = colors.shadow })
end

return Play
