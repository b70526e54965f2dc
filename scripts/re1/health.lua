-- This title's rules for the unconscious.

-- Play goes on past a death only if it is that of a boss's victim, for whom there was no Spray.
extend.value "leaves_nobody_behind" {
  base = function(_, character)
    return not character.dead
  end,
}

rule "the-dead-effect" {
  modify "death_loses" {
    priority = "just-ahead",
    when = function(_, character)
      local e = current "outright"
      return e and e.effect == "killed" and e.target == character
    end,
    set = true,
  },
}

rule "boss-victims" {
  after "death" {
    name = "Not lost for good",
    priority = "recoveries",
    when = function(_, e)
      return not value.death_loses(e.target)
    end,
    run = function(_, e)
      say("A boss's victim does not fail the scenario, and {} will come round when it is over.", e.target)
    end,
  },
}
