-- The rows of the panels that titles add to. panels.lua declares the panels.
local phrases = require "phrases"
local rows = {}

---The names of the abilities in a character's text, where each begins a sentence and ends with a colon.
---@param character character
---@return string[]
local function abilities(character)
  local names = {}
  for name in (". " .. (character.text or "")):gmatch "%. ([^.:]+):" do
    names[#names + 1] = name
  end
  return names
end

---@param character character
---@return table|false
local function turn_of(character)
  if character ~= active() then
    return false
  end
  return during "actions" and { "Actions left", value = character.actions, marked = true }
    or { "Active", marked = true }
end

---@param character character
---@param remark string|table|false what a title has to add to their conditions
---@return any[]
function rows.character(character, remark)
  local poison = character.poisoned and { { "Poisoned", icon = "germ", ink = "magenta" } } or {}
  local borne = list.filter(character:contents(), function(held)
    return held:is "effect" or held:is "tension" or held:is "happening"
  end)
  return {
    { phrases.health("Health", character.health, character:condition()), turn_of(character) },
    { phrases.slots(character), remark, character.cell and { character.cell, icon = "pin" } or false },
    phrases.listed("Items", list.map(character:contents "item", phrases.item)),
    phrases.listed("Conditions", list.join(poison, borne)),
    phrases.listed("Abilities", abilities(character)),
  }
end

---Those of some decks that have cards.
---@param heading string
---@param decks table[] pairs of a label and a pile's id
---@return table|false
function rows.decks(heading, decks)
  local stocked = list.map(decks, function(deck)
    return #find(deck[2]) > 0 and phrases.deck(deck[1], find(deck[2])) or nil
  end)
  return phrases.listed(heading, stocked)
end

return rows
