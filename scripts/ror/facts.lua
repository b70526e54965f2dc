-- What each kind's card says when a player points at it, and the icon that the kind has by default.
local cells = require "cells"

local PAYS = { nobody = "nothing", killer = "1 gold for the killer", all = "1 gold for everyone" }
local PLACES = { "first", "second", "third", last = "last" }

---@param sort string a kind
---@param picture? string
---@param rows? fun(self: any): any[] without it, the card's text says all
local function card_of(sort, picture, rows)
  extend.kind(sort) { defaults = { icon = picture, facts = rows or function() end } }
end

-- Survivors and drones

card_of("survivor", "person", function(self)
  if self.dead then
    return { "Dead" }
  end
  return {
    { "Health", cells.health(self) },
    { "Level", self.level },
    { "Damage", value.damage(self) },
    { "Move", value.movement(self) },
    { "Armor", self.armor },
    { "Gold", self.gold },
    { "On death", text("plays on as the {}", definition(self.becomes).name) },
  }
end)

card_of("drone", "drone", function(self)
  return {
    { "Actions", cells.actions(self.actions) },
    { "Damage", value.damage(self) },
    { "Range", self.range },
    { "Move", value.movement(self) },
    { "Armor", { value = self.armor, note = "1 prevents damage to a survivor in range" } },
    self.pilot and { "Pilot", self.pilot },
  }
end)

card_of("skill", "card", function(self)
  local attacks = list.has(self.icons, "attack") or list.has(self.icons, "move/attack")
  return {
    { "Speed", self.speed },
    cells.listed("Actions", cells.actions(self.icons)),
    attacks and { "Range", self.range > 0 and self.range or "same location" },
    self.bonus > 0 and { "Damage", text("+{}", self.bonus) },
    self.at == find "discarded-skills" and "Discarded until a Reset",
  }
end)

card_of("tool", "wrench")
card_of("marker", "pin", function(self)
  return { self.owner and { "Owner", self.owner } }
end)

-- Items

card_of("loot", "up")
card_of("item", "bag", function(self)
  return {
    { "Rarity", self.rarity },
    { "Category", self.category },
    self.at == find "face-down-items" and "Flipped until a Reset",
  }
end)
extend.kind "uncommon" { defaults = { ink = "green" } }
extend.kind "legendary" { defaults = { ink = "red" } }

-- Monsters

---@param species species|boss
---@return table|false
local function levels_row(species)
  return species.levels > 0 and { "Level tokens", { value = species.levels, note = "added to each number with a +" } }
end

---@param species species|boss
---@return table|false
local function card_row(species)
  return species.card and { "This round", { species.card, note = species.card:caption() } } or false
end

card_of("monster", "alien", function(self)
  local species = self:species()
  return {
    { "Health", cells.foe_health(self) },
    self.stunned and "Stunned: it misses its next activation",
    levels_row(species),
    card_row(species),
    { "A kill pays", PAYS[species.pays] },
  }
end)

card_of("species", "alien", function(self)
  return {
    { "Health", value.toughness(self) },
    levels_row(self),
    card_row(self),
    { "In the supply", { value = self:in_supply(), max = self.supply } },
    { "A kill pays", PAYS[self.pays] },
  }
end)
extend.kind "species" { defaults = { ink = "red" } }

card_of("boss", "skull", function(self)
  return { { "Health", cells.foe_health(self) }, card_row(self) }
end)

card_of("tactic", "fang", function(self)
  return { self:caption() }
end)

card_of("spawn_card", "spawn", function(self)
  local rows = list.map(self.lines, function(line)
    local where = line.on and text("on the {} survivor in the row", PLACES[line.on] or line.on)
    return { find(line.type), where or "on their spawn locations" }
  end)
  return list.join(rows, { { "In a weather event", text("{} gain {}", find(self.lines[1].type), self.upgrade) } })
end)

-- The stage

card_of("blank", "question")
card_of("feature", "chest", function(self)
  local price = self.price
  local parts = list.join(
    { price.gold and { "gold", value = price.gold, icon = "coin", ink = "yellow" } },
    { price.health and { "health", value = price.health, icon = "heart", ink = "red" } },
    { price.cards and { "cards", value = price.cards, icon = "card" } }
  )
  return {
    cells.listed("Price", parts),
    self.benefit and { "Use", self.stays and "Interact beside it, any number of times" or "Interact beside it, once" },
  }
end)

card_of("difficulty", "storm", function(self)
  return {
    { "Weather", text("+{} each round", self:side().icons) },
    { "Monster upgrades", text("{} in each weather event", self:side().levels) },
  }
end)
card_of("module", "gem")
card_of("level_token", "up")
extend.kind "pile" { defaults = { icon = "card" } }
