-- This title's rules for the unconscious.
local health = require "resident-evil/health"

-- One who has left the board cannot bring a Spray back.
extend.value "spray_sources" {
  base = function()
    local present = list.filter(party(), function(character)
      return not character.escaped
    end)
    return list.join(present, { find "deck-b", find "stored-items" })
  end,
}

extend.kind "scenario" { fields = { has_boss = { "boolean", default = false, doc = "Set as it is laid out." } } }

extend.value "leaves_nobody_behind" {
  base = function(scenario)
    return not scenario.has_boss
  end,
}

rule "the-fallen" {
  after "set_up" {
    name = "Note a boss",
    run = function()
      game.scenario.has_boss = #all "boss" > 0
    end,
  },
  after "escape" { name = "The last Spray is carried off", run = health.give_up_on_the_unconscious },
}
