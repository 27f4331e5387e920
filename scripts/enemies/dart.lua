-- Dives down the screen: straight, turning or weaving.

local enemy = require("shared.enemy")
local guns = require("shared.guns")

---@class Dart: hotcel.Entity
local Dart = {}

function Dart:init()
  self:steer()
  if self.gun then
    self:task(self.snipe)
  end
end

function Dart:update()
  self:steer()
end

function Dart:steer()
  -- The sprite points down, so its angle is how far the course is from straight down.
  self.angle = self.turn * self.age + self.weave * math.cos(self.age * 3)
  self:aim(90 + self.angle, self.speed)
end

function Dart:snipe()
  wait(0.7)
  guns.fire(self, self.gun)
end

function Dart:on_death()
  enemy.explode(self)
end

return Dart
