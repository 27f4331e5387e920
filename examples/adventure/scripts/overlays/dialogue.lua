-- Types out the pages of a phrase, beside a portrait. Opened by shared/story.lua.

local hud = require("shared.hud")
local overlay = require("shared.overlay")

local MARGIN, PADDING, HEIGHT, PICTURE_SIZE = 6, 10, 56, 32

---@class Dialogue: hotcel.Entity
---@field phrase hotcel.Phrase
---@field heading? hotcel.Phrase
---@field picture? hotcel.Sprite
---@field picture_scale? number
---@field count? integer
---@field afterwards? fun()
local Dialogue = {}

function Dialogue:init()
  local values = hud.button_labels()
  values.count = self.count
  self.pages = tr(self.phrase, values)
  self.page, self.letters = 1, 0
  self:every(0.07, self.blip)
end

---@return boolean
function Dialogue:is_typing()
  return self.letters < utf8.len(self.pages[self.page])
end

function Dialogue:blip()
  if self:is_typing() then
    sound.play("sounds/blip")
  end
end

function Dialogue:update(dt)
  self.letters = self.letters + self.letters_a_second * dt
  if input.pressed("use") then
    -- Or the press that ends the talk would start it again.
    input.consume("use")
    self:advance()
  end
end

function Dialogue:advance()
  if self:is_typing() then
    self.letters = utf8.len(self.pages[self.page])
  elseif self.page < #self.pages then
    self.page, self.letters = self.page + 1, 0
  else
    overlay.close(self)
    if self.afterwards then
      self.afterwards()
    end
  end
end

function Dialogue:draw_ui()
  local colors = data.colors
  local top = camera.h - HEIGHT - MARGIN
  local x, y, right = MARGIN + PADDING, top + 8, camera.w - MARGIN - PADDING
  draw.panel("panel", MARGIN, top, camera.w - MARGIN * 2, HEIGHT)
  if self.picture then
    -- A sprite grows about its middle.
    local scale = self.picture_scale or 1
    local inset = (PICTURE_SIZE - PICTURE_SIZE / scale) / 2
    draw.sprite(self.picture, x + inset, y + 4 + inset, { scale = scale })
    x = x + PICTURE_SIZE + 8
  end
  if self.heading then
    draw.text(tr(self.heading), x, y, { color = colors.gold, shadow = colors.ink })
  end
  draw.text(self.pages[self.page], x, y + (self.heading and 13 or 7), {
    width = right - x,
    reveal = self.letters,
    color = colors.paper,
    shadow = colors.ink,
  })
  if not self:is_typing() then
    draw.sprite("more", right - 14, top + HEIGHT - 9)
  end
end

return Dialogue
