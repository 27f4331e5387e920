-- Looks phrases up in the player's language, or else in the game's own.

local catalog = require("catalog")
local preferences = require("preferences")

local phrases = {}

local NO_LANGUAGE = { phrases = {} }

---@return { name: string?, phrases: table<string, string|string[]> }
function phrases.own_language()
  return catalog.languages.items[0] or NO_LANGUAGE
end

---@return { name: string?, phrases: table<string, string|string[]> }
function phrases.language()
  return catalog.languages.items[catalog.languages.ids[preferences.chosen.language]] or phrases.own_language()
end

---@param key any
---@return string|string[]|nil
function phrases.find(key)
  return phrases.language().phrases[key] or phrases.own_language().phrases[key]
end

---The game's phrase for one of the engine's names, or else the name made readable.
---@param group "options"|"actions"|"buttons"
---@param name string
---@param english string?
---@return string
function phrases.say(group, name, english)
  local phrase = phrases.find(group .. "." .. name)
  return type(phrase) == "string" and phrase or english or (string.gsub(string.gsub(name, "[_:]", " "), "^%l", string.upper))
end

return phrases
