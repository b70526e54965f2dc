-- The environment of Lua that is typed at the prompt or in a test: all that a rule has, every entity
-- by its id, and the means to set up a position.
local kernel = ...
local native, globals = kernel.native, kernel.globals
local extras = { reseed = native.reseed, unforce = native.unforce }

---Makes the next throws of a die show these faces.
---@param die string
function extras.force(die, ...)
  for _, face in ipairs { ... } do
    native.force(die, face)
  end
end

---Puts cards on top of a pile, the first on top. A card that the pile lacks is made.
---@param pile userdata
function extras.stack(pile, ...)
  for depth, id in ipairs { ... } do
    local below = table.move(pile:contents(), depth, #pile, 1, {})
    local card = globals.list.find(below, function(other)
      return other.def == id or other.id == id
    end) or native.create(id)
    native.place(card, pile, depth)
    native.stacked(card)
  end
end

---Switches off every hook and action whose key has this name, and returns their keys.
---@param name string
---@return string[]
function extras.disable(name)
  return native.switch(name, false)
end

---Switches them on again.
---@param name string
---@return string[]
function extras.enable(name)
  return native.switch(name, true)
end

kernel.prompt = setmetatable({}, {
  __newindex = kernel.no_globals,
  __index = function(_, name)
    local known = rawget(globals, name) or extras[name]
    if known or kernel.withheld[name] then
      return known or error(kernel.unknown_global(name), 2)
    end
    local entity, why, has_hint = native.lookup(name)
    if not entity and not has_hint then
      why = why .. native.suggest(name, kernel.keys_of(globals))
    end
    return entity or error(why, 2)
  end,
})
