-- A campaign is lost by attrition, so here the greedy bot takes more care than the family's does.
local worth = require "resident-evil/bots/worth"

local NEAR = { limit = 3 }

---What every enemy that reacts to a character is likely to cost them.
---@param character character
---@return number
local function pressure(character)
  return list.sum(character:standing() and character:stirs() or {}, function(enemy)
    return worth.menace(enemy, distance(enemy, character, NEAR))
  end)
end

local function has_map()
  return game.campaign ~= nil and game.campaign.map
end

rule "attrition" {
  -- Each sets out with their best few guns. One who fetched the rest would later drop a Spray to make room for a key.
  modify "fetches_from_box" {
    when = has_map,
    set = function(_, item, character)
      return value.storing_worth(item, character) < 0
    end,
  },

  -- The family's score sees only the nearest enemies, so it would push one towards a friend, or leave it in the way.
  modify "score" {
    when = has_map,
    add = function()
      return -list.sum(party(), pressure)
    end,
  },
}
