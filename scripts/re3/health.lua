-- This title's rules for the unconscious.

extend.value "boxed_sprays_count" { base = true }

extend.kind "game" {
  fields = { has_boss = { "boolean", default = false, doc = "The present scenario began with a boss." } },
}

extend.value "leaves_nobody_behind" {
  base = function()
    return not game.has_boss
  end,
}

rule "the-fallen" {
  after "set_up" {
    name = "Note a boss",
    run = function()
      game.has_boss = #all "boss" > 0
    end,
  },
}
