-- What each kind's card says when a player points at it, and the icon that the kind has by default.
local cameras = require "cameras"
local cells = require "cells"
local equipment = require "equipment"
local rooms = require "rooms"

---@param sort string a kind
---@param picture? string
---@param rows? fun(self: any): any[] without it, the card's text says all
local function card_of(sort, picture, rows)
  extend.kind(sort) { defaults = { icon = picture, facts = rows or function() end } }
end

-- Survivors

---@param survivor survivor
---@return any[]
local function survivor_rows(survivor)
  local rows = {
    survivor.in_play and { "Energy", cells.energy(survivor) },
    survivor.in_play and { "AP each round", value.action_points(survivor) },
    { "Escape dice", survivor.entrap_rate },
  }
  for _, id in ipairs(survivor:learnable()) do
    local skill = definition(id)
    rows[#rows + 1] = { text("For {} XP", survivor:price(id)), { skill.name, note = skill.text } }
  end
  return rows
end

card_of("survivor", "person", survivor_rows)
card_of("skill", "star")
card_of("condition", "warning", function(self)
  return { self.captor and { "Held by", self.captor } }
end)
card_of("team_space", "crowd", function(self)
  return { cells.listed("Members", self:members()) }
end)

-- Equipment

---@param item item
---@return any[]
local function item_rows(item)
  local is_stowed = item:is "gear" and item.in_play and not item.in_hand
  return {
    cells.listed("Colours", cells.colours(item.icons)),
    item.hands > 0 and { "Hands", { value = item.hands, note = is_stowed and "stowed, so it has no effect" } },
    item.use and { "Use", item.ap > 0 and text("once, for {} AP", item.ap) or "once, for no AP" } or false,
  }
end

card_of("item", "bag", item_rows)
card_of("gear", "gear", item_rows)
card_of("first_aid", "medkit", item_rows)
card_of("explosive", "bomb", item_rows)
card_of("weapon", "pistol", function(self)
  return list.join({
    { "Dice", self.dice },
    { "Range", self.range > 0 and self.range or "same room" },
    self.ammo and { "Ammunition", { value = self.ammo, max = equipment.MOST_AMMO } },
  }, item_rows(self))
end)
card_of("ammunition", "bullets", function(self)
  return list.join({ { "Loads", { definition(self.loads).name, value = self.cubes } } }, item_rows(self))
end)
card_of("chip", "chip", function(self)
  return { { "Colours", cells.colours(self.icons) } }
end)

-- Monsters

card_of("monster", "skull", cells.monster_rows)
card_of("brute", "brute", function(self)
  return list.join(cells.hit_locations(self), cells.monster_rows(self))
end)
card_of("horde", "zombie")

-- The house

---@param tile tile
---@return table|false
local function fire_row(tile)
  if tile.destroyed then
    return { "Destroyed", text("{} damage on entering", tile:heat()) }
  end
  return tile:heat() > 0 and { "Fire", { value = tile:heat(), max = rooms.RUIN_HEAT, ink = "red" } }
end

extend.kind "tile" {
  defaults = {
    tint = function(self)
      return self:heat() > 0 and "orange" or nil
    end,
  },
}
card_of("tile", nil, function(self)
  return { fire_row(self) }
end)
card_of("cell", nil, function(self)
  return {
    fire_row(self.tile),
    self:locked() and "Every door is shut",
    not self.tile.destroyed and (self:has "search-cube" and "Searched" or "Not yet searched"),
    self.served and "Used in this round",
    cells.listed("Watched by", cameras.cameras_on(self)),
  }
end)
card_of("feature", "pin", function(self)
  return { self:is "camera" and { "Watches", cameras.watched(self) } }
end)
card_of("marker", "pin")
card_of("barrier", "barrier")
card_of("chip_lock", "lock", function(self)
  local chip = self:has "chip"
  local unknown = text("{} colours, seen from beside the door", self.icons)
  return { { "Needs", chip and cells.colours(chip.icons) or unknown } }
end)
card_of("multitracker", "clock")
extend.kind "pile" { defaults = { icon = "card" } }
