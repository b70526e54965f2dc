-- Encounter cards, which take the place of the other titles' tables. The cards are in cards/encounters.lua.

remove.check "encounter-tables"

pile "encounter-deck" { name = "encounter deck", icon = "eye", face_down = true, discards = "encounter-discards" }
pile "encounter-discards" { name = "encounter discards" }

---One line of an encounter card: enemies, corpses, or a special rule.
---@class entry
---@field spawn? string an enemy's id, or "corpse"
---@field count? integer
---@field run? fun(card: encounter_card, character: character)
---@field can? fun(card: encounter_card, character: character): boolean whether `run` would do anything

kind "encounter_card" {
  anonymous = true,
  fields = {
    entries = {
      "table[]",
      default = {},
      doc = "From the top: `{ spawn = ID, count = N }`, or `{ run = function }`, which may have a `can`.",
    },
    symbols = { "string[]", doc = "Along its top edge, for missions: clue, wound, heal, item, stars or orders." },
    supply = { "integer?", doc = "How many copies the box has." },
    rare = { "boolean", default = false, doc = "It stays out of the deck until a scenario lists it." },
  },
  defaults = { deck = "encounter-deck", icon = "eye" },
}

---@param card encounter_card
---@param entry entry
---@param character character
---@return boolean
local function is_possible(card, entry, character)
  if entry.run then
    return not entry.can or entry.can(card, character)
  elseif entry.spawn == "corpse" then
    return #character.tile:all "spawn-point" > 0 and can.leave_corpse { at = character.cell }
  end
  return not entry.spawn or can.spawn { enemy = entry.spawn, near = character }
end

---Whether any of a card can be resolved. One with no entries is resolved by doing nothing.
---@param card encounter_card
---@param character character
---@return boolean
local function can_resolve(card, character)
  return #card.entries == 0
    or list.find(card.entries, function(entry)
      return is_possible(card, entry, character)
    end) ~= nil
end

event "encounter_drawn" {
  doc = "An encounter card has been turned up, for a character or a mission, and is not yet resolved.",
  fields = { card = "encounter_card" },
}

event "encounter_card" {
  doc = "An encounter card's entries are resolved from the top, each as far as it can be.",
  fields = { who = "character", card = "encounter_card" },
  resolve = function(e)
    for _, entry in ipairs(e.card.entries) do
      if entry.run then
        if is_possible(e.card, entry, e.who) then
          entry.run(e.card, e.who)
        end
      elseif entry.spawn == "corpse" then
        e.who:at_spawn_points(entry.count or 1, function(square)
          emit.leave_corpse { at = square }
        end)
      else
        emit.spawn { enemy = entry.spawn, count = entry.count, near = e.who }
      end
    end
  end,
}

---@param character character
local function draw_one(character)
  local deck, discards = find "encounter-deck", find "encounter-discards"
  -- A deck with nothing to give would be drawn from for ever.
  local function has_any()
    return list.find(list.join(deck:contents(), discards:contents()), function(card)
      return can_resolve(card, character)
    end)
  end
  local card = deck:draw(discards)
  while card do
    say(card.text and "Encounter: {}. {}" or "Encounter: {}.", card, card.text)
    emit.encounter_drawn { card = card }
    if can_resolve(card, character) then
      emit.encounter_card { who = character, card = card }
      return
    end
    say "None of it can be resolved."
    card = has_any() and deck:draw(discards) or nil
  end
end

extend.kind "character" {
  methods = {
    ---Draws encounter cards, and resolves them in that order.
    ---@param self character
    ---@param count integer
    draw_encounters = function(self, count)
      for _ = 1, count do
        draw_one(self)
      end
    end,
  },
}

local CARDS = { yellow = 1, amber = 2, red = 3 }

value "encounter_cards" {
  doc = "How many cards an unexplored tile's token stands for.",
  base = function(tile)
    return CARDS[tile.colour]
  end,
  min = 0,
}

extend.event "explore" {
  resolve = function(e)
    say("{} explores {}.", e.who, e.tile)
    e.who:draw_encounters(value.encounter_cards(e.tile))
  end,
}

-- Any card may come up anywhere. What appears for a rider of the elevator does so on its landing.
extend.value "encounter_spawns" {
  base = function(tile)
    return not tile:is "shaft"
  end,
}

extend.value "spawns_at" {
  base = function(point)
    local character = active()
    return not (character and character.at == point.at)
  end,
}
