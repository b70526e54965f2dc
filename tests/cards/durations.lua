-- For durations.test.

effect "ward" { lasts = "own next turn" }
effect "glow" { lasts = "next turn" }
effect "pact" { lasts = "own next round" }
charm "amber" { forbid "expire" {} }
charm "banner" {
  lasts = "this turn",
  instead "expire" {
    entity = "self",
    run = function(self)
      place(self, find "spent")
    end,
  },
}
charm "nap" {
  before "start of turn" {
    actor = "holder",
    run = function(self, e)
      e.cancelled = true
      set_duration(create("ward", game, { id = "brief" }), "this turn")
      destroy(self)
    end,
  },
}
