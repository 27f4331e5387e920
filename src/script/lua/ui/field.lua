-- A line of text that the player types, or with a pad, spells out a letter at a time.

local catalog = require("catalog")
local draw = require("api.draw")
local focus = require("ui.focus")
local host = require("host")
local look = require("ui.look")
local menus = require("ui.menus")
local run = require("run")
local utf8 = require("api.utf8")

local max, min, theme = math.max, math.min, look.theme

local ALPHABET = " ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-'.!?"
local SIDEWAYS, EVERY_WAY = { left = true, right = true }, { left = true, right = true, up = true, down = true }

---What a field remembers.
---@class Editing
---@field caret integer? How many letters are before it, while it has the focus.
---@field is_spelling boolean?
---@field scroll number?

---@param text string
---@return string[]
local function letters_of(text)
  local letters = {}
  for letter in string.gmatch(text, utf8.charpattern) do
    letters[#letters + 1] = letter
  end
  return letters
end

---@param letters string[]
---@param count integer
---@return number
local function width_of(letters, count)
  return (look.measure(table.concat(letters, "", 1, min(count, #letters))))
end

---@type WidgetKind
local FIELD = {
  size = function(widget)
    return look.labelled_size(widget.label, 80)
  end,
  paint = function(widget)
    local left, width = look.labelled(widget)
    local letters, state = widget.letters, widget.memory
    local caret = width_of(letters, state.caret or 0)
    state.scroll = max(caret - width + 8, min(state.scroll or 0, caret))
    local x = left + 1 - state.scroll
    draw.rect(left, widget.y + 2, width, widget.h - 4, theme.background)
    draw.clip(left, widget.y, width, widget.h)
    look.line(widget, letters[1] and table.concat(letters) or widget.placeholder, x, "left", letters[1] and theme.color or theme.dim)
    if state.is_spelling then
      draw.rect(x + caret, widget.y + widget.h - 4, max(width_of(letters, state.caret + 1) - caret, 5), 1, theme.accent)
    elseif state.caret and run.tick % catalog.tick_rate < catalog.tick_rate * 0.6 then
      draw.rect(x + caret, widget.y + 3, 1, widget.h - 6, theme.accent)
    end
    draw.unclip()
  end,
}

---@param letters string[]
---@param x number
---@return integer
local function caret_at(letters, x)
  for count = 1, #letters do
    if (width_of(letters, count - 1) + width_of(letters, count)) / 2 > x then
      return count - 1
    end
  end
  return #letters
end

---@param letters string[]
---@param caret integer
---@param direction string?
---@param options hotcel.FieldOptions
---@return integer caret
local function edit(letters, caret, direction, options)
  local limit, alphabet = options.limit or 64, letters_of(options.characters or ALPHABET)
  if focus.fires("backspace") and caret > 0 then
    table.remove(letters, caret)
    caret = caret - 1
  end
  if focus.fires("delete") or focus.fires("pad:west") then
    table.remove(letters, caret < #letters and caret + 1 or focus.fires("pad:west") and #letters or #letters + 1)
  end
  caret = min(caret, #letters)
  for letter in string.gmatch(host.typed(), utf8.charpattern) do
    if #letters < limit and string.find(options.characters or letter, letter, 1, true) then
      caret = caret + 1
      table.insert(letters, caret, letter)
    end
  end
  if (direction == "up" or direction == "down") and caret < limit then
    local at = direction == "up" and 0 or 1
    for index, letter in ipairs(alphabet) do
      at = letter == (letters[caret + 1] or " ") and index or at
    end
    letters[caret + 1] = alphabet[(at - (direction == "up" and 0 or 2)) % #alphabet + 1]
  end
  caret = caret + (direction == "left" and -1 or direction == "right" and 1 or 0)
  return focus.fires("home") and 0 or focus.fires("end") and #letters or max(0, min(#letters, caret))
end

---@param label string
---@param text string
---@param options hotcel.FieldOptions
---@return string text
---@return boolean submitted
return function(label, text, options)
  local widget, letters = menus.widget(FIELD, options, true), letters_of(text)
  local marks, state = widget.marks, widget.memory --[[@as Editing]]
  local submitted = false
  if marks.focused then
    if marks.dragged then
      state.caret = caret_at(letters, marks.pointer[1] - look.control_in(label, marks.size[1]) + (state.scroll or 0))
    end
    state.caret = edit(letters, min(state.caret or #letters, #letters), marks.direction, options)
    if marks.accepted then
      state.is_spelling = not state.is_spelling and not focus.fires("enter") and not focus.fires("kp_enter")
      submitted = not state.is_spelling
    elseif state.is_spelling and focus.goes_back then
      state.is_spelling, focus.goes_back = false, false
    end
  else
    state.caret, state.is_spelling = nil, false
  end

  look.play(submitted and "accept_sound" or nil)
  widget.label, widget.letters, widget.placeholder = label, letters, options.placeholder or ""
  widget.keeps, widget.types = state.is_spelling and EVERY_WAY or SIDEWAYS, true
  menus.finish(widget)
  return table.concat(letters), submitted
end
