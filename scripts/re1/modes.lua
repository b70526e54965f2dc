-- This title's side of easy and solo mode, and standalone games.
local scenario = require "resident-evil/scenario"

option "ease" {
  doc = "Single adjustments of easy mode: any of ribbons, typewriters, ammunition, sprays, pushes and healing.",
  type = "string[]",
  default = {},
}

extend.value "eased" {
  base = function(_, adjustment)
    return game.easy or list.index(game.ease, adjustment) ~= nil
  end,
}

override.rule "easy-ribbons" {
  modify "ribbons" {
    when = function()
      return value.eased(game, "ribbons")
    end,
    add = 1,
  },
}

rule "easy-healing" {
  modify "rest" {
    when = function()
      return value.eased(game, "healing")
    end,
    add = 1,
  },
}

rule "solo-play" {
  option = "solo",
  modify "boss_health" { of = "tyrant", add = -10 },
  modify "kerosene_limit" { multiply = 2 },
  modify "slots" { add = 2 },
}

extend.kind "scenario" {
  fields = { gear = { "id:item[]", default = {}, doc = "What the characters share out in a standalone game." } },
}

rule "standalone" {
  after "set_up" {
    name = "Gear to share",
    priority = 5,
    when = function()
      return not game.campaign
    end,
    run = function()
      scenario.share_out(game.scenario.gear)
    end,
  },
}

local ADJUSTMENTS = { "ribbons", "typewriters", "ammunition", "sprays", "pushes", "healing" }

check "ease" {
  fatal = true,
  run = function(report)
    for _, word in ipairs(game.ease) do
      if not list.index(ADJUSTMENTS, word) then
        report(nil, "the option `ease` has no adjustment `{}`; there are {}", word, ADJUSTMENTS)
      end
    end
  end,
}
