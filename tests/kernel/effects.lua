-- For durations.test and values.test.

effect "flash" { lasts = "this turn" }
effect "glow" { lasts = "next turn" }
effect "ward" { lasts = "own next turn" }
effect "mist" { lasts = "this round" }
effect "haste" { lasts = "next turn", modify "speed" { of = "holder", add = 1 } }

charm "nap" {
  before "start of turn" {
    actor = "holder",
    limit = "once per game",
    run = function(_, e)
      e.cancelled = true
    end,
  },
}

value "speed" { min = 0, max = 20 }
value "luck" {
  base = function(_, context)
    return context and context.bonus or 0
  end,
}

charm "boots" { modify "speed" { of = "holder", add = 1 } }
charm "wings" { modify "speed" { of = "holder", multiply = 2 } }
charm "mud" { modify "speed" { of = "holder", multiply = 0.5 } }
charm "cart" { modify "speed" { of = "holder", set = 5 } }
charm "sledge" { modify "speed" { of = "holder", set = 4 } }
charm "anchor" { modify "speed" { of = "holder", set = 1, priority = 1 } }
charm "leash" { modify "speed" { of = "holder", max = 3 } }
charm "chains" { modify "speed" { of = "holder", add = -9 } }
charm "fury" {
  modify "speed" {
    of = "holder",
    when = function(_, subject)
      return subject.health < 5
    end,
    add = function(_, subject)
      return 5 - subject.health
    end,
  },
}
beast "alpha" { modify "speed" { of = "wolf", add = 2 } }
