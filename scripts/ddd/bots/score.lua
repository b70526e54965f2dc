-- How the greedy bot judges a position, when it tries out an option that has no hint.
local worth = require "bots/worth"

extend.ruleset "ddd" { look_ahead = 2 }

value "prospects" {
  doc = "What a bot makes of a survivor's state.",
  base = function(survivor)
    local cards = list.sum(survivor:contents "item", function(item)
      return value.worth(item, survivor)
    end)
    local virus = #survivor:contents "virus-token"
    local body = 10 + 8 * math.sqrt(survivor.energy) - 2 * virus * virus - (survivor:has "entrap-token" and 3 or 0)
    local heat = survivor.tile and survivor.tile:heat() or 0
    return cards + (survivor == game.keeper and 2 or 1) * body - 2 * heat + 0.6 * survivor.ap
  end,
}

extend.value "score" {
  base = function()
    local zombies = list.sum(all "walker", function(zombie)
      return worth.menace(zombie.cell)
    end)
    local brutes = list.sum(all "brute", function(brute)
      local hits = list.sum(brute.left)
      return brute:is "nemesis" and 4 * hits or worth.menace(brute.cell) * (1 + 0.6 * hits)
    end)
    local fire = #all "burn-marker" + 5 * #all "fire-token"
    return list.sum(all "survivor", value.prospects) - zombies - brutes - fire - #all "spawn-token" - 10 * game.darkness
  end,
}
