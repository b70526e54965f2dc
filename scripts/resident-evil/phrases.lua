-- The cells that both panels and cards are made of.
local health = require "health"
local tables = require "encounter-tables"
local phrases = {}

local HEALTH_INKS = { "red", "orange", "yellow", "green", "green" }

---The ink for the colour of a tile or a tension card.
phrases.INKS = { green = "green", yellow = "yellow", amber = "orange", red = "red" }

---@param words string
---@return string
function phrases.capitalised(words)
  return (words:gsub("^%l", string.upper))
end

---A row with a heading, or none if there is nothing to list.
---@param heading string
---@param cells any[]
---@return table|false
function phrases.listed(heading, cells)
  return #cells > 0 and { heading, cells }
end

---A definition by its name, for when no such entity need exist.
---@param id string
---@return table
function phrases.named(id)
  local card = definition(id)
  return { card.name or id, icon = card.icon or false }
end

---@param result table of an encounter table
---@return string
local function encounter_in_words(result)
  local things, is_poisonous = {}, false
  for _, part in ipairs(tables.parts(result)) do
    local spawned = part.together and "{} x{}, together" or "{} x{}"
    things[#things + 1] = part.spawn and text(spawned, phrases.named(part.spawn)[1], part.count or 1)
    things[#things + 1] = part.event and phrases.named(part.event)[1]
    things[#things + 1] = part.roll and text("Roll on the {} table", part.roll)
    is_poisonous = is_poisonous or part.poison
  end
  local words = #things > 0 and table.concat(things, " + ") or "Nothing"
  return is_poisonous and words .. ", and poison strikes" or words
end

---A row for each result of one of the scenario's encounter tables.
---@param colour string
---@return table[]
function phrases.encounters(colour)
  local rows = {}
  for place, result in ipairs(game.scenario.encounters[colour] or {}) do
    rows[place] = { place == 1 and "On the symbol" or text("On a {}", place), encounter_in_words(result) }
  end
  return rows
end

---A gauge in the ink of its level.
---@param label string|entity
---@param level integer
---@param note? string|false
---@return table
function phrases.health(label, level, note)
  return { label, value = level, max = health.FINE, note = note, ink = HEALTH_INKS[level] or "grey" }
end

---@param enemy enemy
---@return table
function phrases.enemy_health(enemy)
  local full = enemy:is "boss" and value.boss_health(enemy) or enemy.hit_points
  return { "Health", value = math.max(0, full - enemy.wounds), max = full, icon = "heart", ink = "red" }
end

---An item as an inventory shows it.
---@param item item
---@return table|item
function phrases.item(item)
  if item:is "weapon" then
    ---@cast item weapon
    return item.ammo and { item, value = item.ammo, max = item.max_ammo } or item
  elseif item:is "mixture" then
    ---@cast item mixture
    return { item, note = text("heals {}", item.heals) }
  end
  return item
end

---@param character character
---@return table
function phrases.slots(character)
  local slots = value.slots(character)
  return { "Slots used", value = slots - character:free_slots(), max = slots, icon = "bag" }
end

---A deck and how many cards it has.
---@param label string
---@param deck pile
---@return table
function phrases.deck(label, deck)
  return { label, value = #deck, icon = deck.icon }
end

---The card on top of a deck's discards, if there is one.
---@param deck pile
---@return table|false
function phrases.last_discard(deck)
  local card = deck.discards and find(deck.discards):contents()[1]
  if not card then
    return false
  end
  return { card, note = "top discard", ink = card:is "tension" and phrases.INKS[card.colour] }
end

return phrases
