-- Knows which place in a file each function came from, and remakes a function from the edited text.

local util = require("jit.util")

---A function in a file's text.
---@class Site
---@field label string
---@field line integer
---@field first integer Where its parameters begin,
---@field last integer and where it ends.
---@field is_method boolean
---@field is_nested boolean
---@field file_locals table<string, integer> The file-level locals that it uses.

---One file's old and new version, during a reload.
---@class Edit
---@field old File
---@field new File
---@field locals function[] The holders of the new version's file-level locals.

local closures = {}

---@param prototype any
---@return any[]
local function children_of(prototype)
  local children = {}
  for position = 1, util.funcinfo(prototype).gcconsts do
    local constant = util.funck(prototype, -position)
    children[#children + 1] = type(constant) == "proto" and constant or nil
  end
  return children
end

---Prototypes nest, and follow each other, as the sites do.
---@param site_of table<any, integer>
---@param prototype any
---@param site integer
---@return integer next_site
local function register(site_of, prototype, site)
  site_of[prototype], site = site, site + 1
  for _, child in ipairs(children_of(prototype)) do
    site = register(site_of, child, site)
  end
  return site
end

---The site of each of a file's prototypes. The holders of its file-level locals have none.
---@param file File
---@return table<any, integer>
local function sites_in(file)
  if file.site_of then
    return file.site_of
  end
  local site_of, site, holder = {}, 1, 1
  for _, child in ipairs(children_of(children_of(file.chunk)[1])) do
    local variable = file.file_locals[holder]
    if variable and not (file.sites[site] and file.sites[site].first <= variable.declared_by) then
      holder = holder + 1
    else
      site = register(site_of, child, site)
    end
  end
  file.site_of, file.prototypes = site_of, {}
  for prototype, index in pairs(site_of) do
    file.prototypes[index] = prototype
  end
  return site_of
end

---@param file File
---@param site Site
---@return string
local function text_of(file, site)
  return string.sub(file.text, site.first, site.last)
end

---`funcinfo` is slow, and each save asks about most of the same functions.
local prototypes = setmetatable({}, { __mode = "k" })

---@param closure function
---@return any prototype `false` for a C function.
function closures.prototype(closure)
  local prototype = prototypes[closure]
  if prototype == nil then
    prototype = util.funcinfo(closure).proto or false
    prototypes[closure] = prototype
  end
  return prototype
end

---@class Revision
---@field edit_of table<any, Edit> By each prototype of an edited file's old version.
---@field factories table<Site, function>
local Revision = {}
Revision.__index = Revision

---@param edits Edit[]
---@return Revision
function closures.revision(edits)
  local edit_of = {}
  for _, edit in ipairs(edits) do
    for prototype in pairs(sites_in(edit.old)) do
      edit_of[prototype] = edit
    end
  end
  return setmetatable({ edit_of = edit_of, factories = {} }, Revision)
end

---Whether a function is from the old version of an edited file.
---@param closure function
---@return boolean
function Revision:is_outdated(closure)
  return self.edit_of[closures.prototype(closure)] ~= nil
end

---Whether `new` comes from the same place as `old`, edited or not.
---@param old function
---@param new function
---@return boolean
function Revision:continues(old, new)
  local before, after = closures.prototype(old), closures.prototype(new)
  local edit = self.edit_of[before]
  if not edit then
    return before == after
  end
  local site = edit.new.successors[sites_in(edit.old)[before]]
  return site ~= nil and site == sites_in(edit.new)[after]
end

---Leaves a function as it is, but lets a later save know where it belongs.
---@param edit Edit
---@param prototype any
local function carry_over(edit, prototype)
  sites_in(edit.new)[prototype] = edit.new.successors[sites_in(edit.old)[prototype] or 0]
  for _, child in ipairs(children_of(prototype)) do
    carry_over(edit, child)
  end
end

---For a function that has to keep its old code: where it is, unless that code is still current.
---@param closure function
---@return string?
function Revision:leave_behind(closure)
  local prototype = closures.prototype(closure)
  local edit = self.edit_of[prototype]
  if not edit then
    return nil
  end
  carry_over(edit, prototype)
  local index = sites_in(edit.old)[prototype]
  local old, new = edit.old.sites[index], edit.new.sites[edit.new.successors[index] or 0]
  if new and text_of(edit.old, old) == text_of(edit.new, new) then
    return nil
  end
  return string.format("%s (%s:%d)", old.label, edit.new.path, (new or old).line)
end

---A function that makes closures of one site, each with captured variables of its own.
---@param file File
---@param index integer
---@return function
local function factory_for(file, index)
  local site, names = file.sites[index], { "__hotcel_none" }
  local prototype = sites_in(file) and file.prototypes[index]
  for upvalue = 1, util.funcinfo(prototype).upvalues do
    names[#names + 1] = util.funcuvname(prototype, upvalue - 1)
  end
  local text = text_of(file, site)
  if site.is_method then
    text = (string.find(text, "^%(%s*%)") and "(self" or "(self, ") .. string.sub(text, 2)
  end
  -- Assigning to each variable keeps the JIT from taking it for a constant.
  local list = table.concat(names, ", ")
  local source = string.format("local %s %s = nil%s return function%s", list, list, string.rep("\n", site.line - 1), text)
  local factory = assert(loadstring(source, "@" .. file.path))
  register(sites_in(file), children_of(factory)[1], index)
  return factory
end

---A closure with the edited code and the old one's captured variables. There is none if its code is
---gone, or now needs a variable that the old one did not capture.
---@param old function
---@return function?
function Revision:remake(old)
  local prototype = closures.prototype(old)
  local edit = self.edit_of[prototype]
  local index = edit and edit.new.successors[sites_in(edit.old)[prototype]]
  if not index then
    return nil
  end
  local site, captured = edit.new.sites[index], {}
  self.factories[site] = self.factories[site] or factory_for(edit.new, index)
  local new = setfenv(self.factories[site](), getfenv(old))
  for upvalue = 1, debug.getinfo(old, "u").nups do
    captured[debug.getupvalue(old, upvalue)] = upvalue
  end
  for upvalue = 1, debug.getinfo(new, "u").nups do
    local name = debug.getupvalue(new, upvalue)
    local holder = edit.locals[site.file_locals[name] or 0]
    if holder then
      debug.upvaluejoin(new, upvalue, holder, 1)
    elseif captured[name] then
      debug.upvaluejoin(new, upvalue, old, captured[name])
    else
      return nil
    end
  end
  return new
end

---The labels of a file's outermost functions that were edited, added or deleted.
---@param edit Edit
---@return string[]
function closures.edited(edit)
  local labels, unchanged, continued = {}, {}, edit.new.successors
  for index, old in ipairs(edit.old.sites) do
    local new = edit.new.sites[continued[index] or 0]
    if new then
      unchanged[new] = text_of(edit.old, old) == text_of(edit.new, new)
    elseif not old.is_nested then
      labels[#labels + 1] = old.label
    end
  end
  for _, site in ipairs(edit.new.sites) do
    labels[#labels + 1] = not (site.is_nested or unchanged[site]) and site.label or nil
  end
  return labels
end

return closures
