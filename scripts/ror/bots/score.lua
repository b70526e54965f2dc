-- How a bot judges a position: `greedy` after an option that has no hint, and `search` two turns on.
-- The prices are those of the hints, in bots/worth.lua.
local outlook = require "bots/outlook"
local row = require "row"
local survivors = require "survivors"
local worth = require "bots/worth"

local LIFE, LEVEL, GOLD, ARMOR = 12, 4, 0.7, 1.1
-- An objective is worth `SEARCH` until the teleporter is found, and then `CHARGE` if it is one of those around it.
local SEARCH, CHARGE, MOST_AROUND = 5, 8, 4
-- The boss outweighs what it brings along, and a stage all that is packed up after it.
local BOSS, STAGE = 15, 300
local WEATHER_ICON, MONSTER_LEVEL = 2, 3

extend.ruleset "ror" { look_ahead = 1 }

---What a living survivor is and has.
---@param survivor survivor
---@return number
local function means(survivor)
  local total = LIFE + ARMOR * survivor.armor + GOLD * survivor.gold + LEVEL * survivor.level
  -- Each point as `worth.health` prices it.
  for point = 1, survivor.health do
    total = total + 0.6 + 3 / point
  end
  return total + list.sum(survivor:items(), function(item)
    return value.worth(item, survivor)
  end)
end

---Whether a survivor has chosen a card, and its turn is still to come.
---@param survivor survivor
---@return boolean
local function is_to_play(survivor)
  return survivor.card ~= nil and (during "planning" or row.is_waiting(survivor))
end

---What a survivor's place is worth, with the actions that are left in this round.
---@param survivor survivor
---@return number
local function prospects(survivor)
  if not survivor.cell then
    return 0
  end
  local icons = is_to_play(survivor) and value.icons(survivor, survivor.card) or survivor.icons
  return outlook.best(outlook.of(survivor), icons, survivor.card)
end

---What is out of play until the next Reset, unless one is on its way.
---@return number
local function weariness()
  local resetting = list.find(survivors.living(), function(survivor)
    return survivor.card and survivor.card:is "reset" and (is_to_play(survivor) or survivor.effect_left)
  end)
  return resetting and 0 or list.sum(survivors.living(), worth.refreshment)
end

---How near the stage is to being won.
---@return number
local function progress()
  local boss, teleporter = all("boss")[1], all("teleporter")[1]
  if boss then
    return BOSS + 1.3 * boss.wounds
  elseif teleporter then
    return -CHARGE * list.count(cells_of(teleporter), function(location)
      return not location.completed
    end)
  end
  -- On average, the teleporter is the middle one of the hidden discoveries.
  return -SEARCH * (#all "undiscovered" + 1) / 2 - CHARGE * MOST_AROUND
end

---The monsters, and the weather that brings more.
---@return number
local function threat()
  local monsters = list.sum(all "monster", worth.kill)
  local upgrades = list.sum(all "species", function(species)
    return species.levels + (species.hardened and 1 or 0)
  end)
  return monsters + MONSTER_LEVEL * upgrades + game.weather + WEATHER_ICON * value.weather_icons(game)
end

extend.value "score" {
  base = function()
    local living = survivors.living()
    local level_to_come = find("level-token").state == "row" and LEVEL * #living or 0
    local team = list.sum(living, means) + list.sum(living, prospects) + level_to_come - weariness()
    return team + progress() + STAGE * game.stages_won - threat()
  end,
}
