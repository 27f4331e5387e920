local catalog = require("catalog")
local expect = require("expect")
local namespace = require("namespace")
local phrases = require("phrases")
local preferences = require("preferences")

---Languages are declared under `[languages]`, and `tr` gives their phrases.
---@class hotcel.Languages
---@field current? hotcel.Language The player's choice, which is kept between runs.
local language = {}

---Every language, the game's own first.
---@return hotcel.Language[] codes
---@return string[] names Each one's phrase `name`, or else its code.
function language.all()
  expect.playing("`language`")
  local codes, names = {}, {}
  for index, each in ipairs(catalog.languages.list) do
    codes[index], names[index] = each.name, type(each.phrases.name) == "string" and each.phrases.name or each.name
  end
  return codes, names
end

namespace.declare("language", language, {
  current = function()
    return phrases.language().name
  end,
}, {
  current = function(code)
    expect.id(catalog.languages, code, "`language.current`")
    preferences.set("language", code)
  end,
})

return language
