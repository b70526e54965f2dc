-- This title's rules for the unconscious.

extend.value "boxed_sprays_count" { base = true }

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
}
