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
  -- The other titles' books let play go on without a boss's victim. This one only lets them stay unconscious.
  modify "death_loses" {
    name = "No exception for a boss",
    priority = "just-ahead",
    when = function(_, character)
      return character.felled_by and character.felled_by:is "boss"
    end,
    set = true,
  },

  after "set_up" {
    name = "Note a boss",
    run = function()
      game.has_boss = #all "boss" > 0
    end,
  },
}
