-- This title's side of easy and solo mode.

option "easy-parts" {
  doc = "Single adjustments of easy mode: any of ribbons, typewriters, ammunition, sprays, pushes and healing.",
  type = "string[]",
  default = {},
}

extend.value "eased" {
  base = function(_, adjustment)
    return game.easy or list.has(game.easy_parts, adjustment)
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

local ADJUSTMENTS = { "ribbons", "typewriters", "ammunition", "sprays", "pushes", "healing" }

check "easy-parts" {
  fatal = true,
  run = function(report)
    for _, word in ipairs(game.easy_parts) do
      if not list.has(ADJUSTMENTS, word) then
        report(nil, "the option `easy-parts` has no adjustment `{}`; there are {}", word, ADJUSTMENTS)
      end
    end
  end,
}
