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

return phrases
