-- For deaths.test.

rule "bounty" {
  after "die" {
    run = function()
      game.gold = game.gold + 1
    end,
  },
}

beast "wailer" {
  name = "Wailer",
  after "die" {
    target = "self",
    run = function(self)
      say("It wailed at {} with power {}.", last_known(self, "cell"), last_known(self, "power"))
    end,
  },
}

charm "locket" {
  modify "power" { of = "holder", add = 3 },
  after "die" {
    target = "holder",
    run = function()
      say "The locket opens."
    end,
  },
}

beast "crow" {
  name = "Crow",
  after "die" {
    run = function(self, e)
      say("{} saw {} fall.", self, e.target)
    end,
  },
}

beast "alpha" { name = "Alpha", modify "health" { of = "wolf", add = 1 } }

beast "avenger" {
  name = "Avenger",
  before "die" {
    target = "self",
    run = function()
      for _, other in ipairs(all "beast") do
        emit.die { target = other }
      end
    end,
  },
}

charm "second-wind" {
  instead "die" {
    target = "holder",
    run = function(self, e)
      e.target.wounds = 0
      destroy(self)
      emit.harm { target = e.target }
    end,
  },
}

beast "thorn" {
  after "harm" {
    name = "Prick",
    target = "self",
    run = function()
      say "It pricks."
    end,
  },
}
