-- Hints for the greedy bot, for this title's own actions. None reads an exploration card that has not been laid,
-- and every action that lays one has a hint, so that it is never tried on a copy of the game.
local goals = require "resident-evil/goals"
local errands = require "resident-evil/bots/errands"
local hints = require "resident-evil/bots/hints"
local standing = require("resident-evil/characters").standing

---Whether some character could take a way off the map.
---@param marker threshold
---@return boolean
local function is_passable(marker)
  local door = marker.edge
  if not door:is "door" then
    return true
  end
  ---@cast door door
  return (door.opens_from or marker.at) == marker.at
    and (
      not door.lock
      or list.find(party(), function(character)
          return character:standing() and value.has_key(character, door)
        end)
        ~= nil
    )
end

-- It explores until the way out is known, and nothing is missing.
extend.value "frontier" {
  base = function(character, way)
    local scenario = game.scenario
    local goal = scenario.exit and { scenario.exit } or all "boss"
    local missing = #value.other_work(scenario) > 0
      or #goals.uncleared() > 0
      or find("deck-b"):has "scenario_item"
      or errands.is_needed()
    if not missing and effort(character, goal, way) then
      return {}
    end
    -- A puzzle may hold the key to a way on.
    return list.map(list.join(list.filter(all "threshold", is_passable), all "puzzle"), function(token)
      return token.at
    end)
  end,
}

extend.action "elevator" {
  hint = function(character, cell)
    if character.tile:is "shaft" then
      return errands.progress(character, cell) > 0 and 3
    end
    local riders = standing(all("character", all "shaft"))
    return #riders == 0 and between(character.at, cell) ~= nil and errands.progress(character, cell) > 0 and 3
  end,
}

-- Optional hooks

extend.hook "defence/fend-off" { hint = 1 }

extend.hook "enrico/veteran" {
  hint = function(_, e)
    return list.has(e.card.symbols, "wound") and 1 or -1
  end,
}

-- Puzzles

extend.action "rehang" {
  hint = function(_, card)
    local cards = find("puzzle-track"):contents()
    return card.number > cards[list.index(cards, card) + 1].number and 4
  end,
}

extend.action "ring" { hint = 4 }
extend.action "heave" { hint = 4 }

-- Kerosene

extend.action "burn" {
  hint = function(self, cell)
    local crowded = game.campaign and #all "corpse" >= 5
    return not self.at.at:has "enemy" and (crowded and 1.2 or 0.05) * #cell:contents "remains"
  end,
}

extend.action "refuel" {
  hint = function(self, tokens)
    return self.ammo <= 1 and 3 * tokens <= self.max_ammo - self.ammo and 1 + 0.1 * tokens
  end,
}

-- It also trades to take a Spray or a key from the fallen.

---@param item item
---@param character character
---@return boolean
local function is_wanted(item, character)
  local holder = item.at --[[@as character]]
  if item:is "first-aid-spray" then
    return holder.health == 0 and not holder.dead and not character:has "first-aid-spray"
  end
  return holder.health == 0 and item:is "scenario_item" and character:free_slots() > 0
end

extend.action "trade" {
  hint = function(character, other)
    return list.find(other:contents "item", function(item)
      return is_wanted(item, character)
    end) ~= nil and 5 or hints.trade(character, other)
  end,
}

extend.value "swapping_worth" {
  base = function(item, character)
    if item.at == character then
      return -0.1 - value.worth(item, character) - (item:is "first-aid-spray" and 100 or 0)
    end
    return is_wanted(item, character) and 1.0 or -1000.0
  end,
}

rule "mansion-errands" {
  modify "worth" { of = "defence", set = 3.0 },
  modify "worth" { name = "A vest", of = "padded-vest", set = 3.0 },
  modify "appeal" { name = "The way out", of = "helipad", add = 100 },

  modify "errands" {
    name = "The crests",
    when = function(_, character)
      return #character.tile:all "crest" > 0 and not (errands.is_needed() and character:has "first-aid-spray")
    end,
    set = function()
      return all "crest"
    end,
  },

  modify "storing_worth" {
    name = "Needed to complete a scenario",
    of = "special_item",
    when = function(_, item)
      return item.needed_in and find(item.needed_in):is_open()
    end,
    set = -5,
  },
}
