-- The events of this title's encounter tables.

happening "unsettling-feeling" {
  name = "Unsettling Feeling",
  text = "The active character draws one more card in this Tension Phase.",
  lasts = "this turn",
  modify "tension_draws" { of = "holder", add = 1 },
}

happening "snatching-talons" {
  name = "Snatching Talons",
  text = "The active character must evade, or their Action Phase ends.",
  -- The book prints no grade for the roll, so any evade will do.
  run = function(_, character)
    if during "actions" and not emit.evade({ who = character }).passed then
      say("{} is held fast, and can do no more this turn.", character)
      character.actions = 0
    end
  end,
}

rule "poisonous-encounters" {
  after "encounter" {
    name = "The poison symbol",
    when = function(_, e)
      return e.result.poison
    end,
    run = function()
      emit.poison_strikes {}
    end,
  },
}
