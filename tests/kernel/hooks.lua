-- For hooks.test, limits.test and errors.test.

---A hook's `run` that notes a word, or else its owner.
---@param word? string
---@return function
local function notes(word)
  return function(self)
    game:note(word or self)
  end
end

-- Order.

charm "bell" { after "ping" { run = notes() } }
charm "early" { after "ping" { priority = 1, run = notes "early" } }
charm "late" { after "ping" { priority = -1, run = notes "late" } }
beast "crow" { after "ping" { run = notes() } }
card "leaf" { after "ping" { run = notes "leaf" } }
rule "house-rule" { after "ping" { tag = "all", run = notes "rule" } }
extend.hero "cat" { after "ping" { tag = "all", run = notes() } }
charm "chime" {
  after "ping" { name = "Zig", run = notes "zig" },
  after "ping" { name = "Ask", run = notes "ask" },
}

-- Timings.

charm "bracket" { after "ping" { run = notes "after" }, before "ping" { run = notes "before" } }
charm "proxy" { instead "ping" { run = notes() } }
charm "gag" { forbid "ping" { reason = "all is hushed" } }
charm "truce" { forbid "action:strike" { actor = "holder", reason = "there is a truce" } }
charm "veto" {
  before "ping" {
    run = function(_, e)
      e.cancelled = true
    end,
  },
}
charm "fumble" {
  before "action" {
    run = function(_, e)
      e.cancelled = true
    end,
  },
}
charm "doubler" {
  instead "ping" {
    run = function()
      emit.ping {}
      emit.ping {}
    end,
  },
}
charm "shield" {
  before "harm" {
    target = "holder",
    when = function(_, e)
      return e.amount >= 2
    end,
    run = function(_, e)
      e.amount = e.amount - 1
    end,
  },
}
charm "thief" {
  after "ping" {
    run = function()
      list.map(all "bell", destroy)
    end,
  },
}
charm "founder" {
  after "ping" {
    run = function(self)
      create("bell", self.at)
    end,
  },
}
charm "ambush" {
  before "harm" {
    amount = 2,
    run = function(_, e)
      emit.harm { target = e.target, amount = 9 }
    end,
  },
}

-- Matchers.

beast "toad" { after "harm" { target = "self", run = notes() } }
charm "tracker" { after "harm" { target = "beast", source = "ann", run = notes "tracked" } }
charm "wolfsbane" { after "harm" { target = "wolf", run = notes "bane" } }
charm "triple" { after "harm" { amount = 3, run = notes "three" } }
beast "raven" { like = "crow", speed = 4 }

option "loud" { doc = "Every ping echoes." }
rule "loudness" { option = "loud", after "ping" { run = notes "echo" } }

-- Limits and optional use.

charm "spark" { after "ping" { limit = "once per turn", run = notes() } }
charm "ember" { after "ping" { limit = "2 per round", run = notes "ember" } }
charm "offer" { name = "Offer", after "ping" { may = true, limit = "once per turn", run = notes "taken" } }
charm "wand" { action "zap" { limit = "once per round", cost = 0, run = notes() } }

-- Chains.

event "tick" {}
event "tock" {}
charm "left" {
  after "tick" {
    name = "Serve",
    run = function()
      emit.tock {}
    end,
  },
}
charm "right" {
  after "tock" {
    name = "Return",
    run = function()
      emit.tick {}
    end,
  },
}
charm "fuse" {
  after "tick" {
    when = function()
      return game.box < 200
    end,
    run = function()
      game.box = game.box + 1
      emit.tick {}
    end,
  },
}

-- Faulty on purpose.

charm "dud" {
  action "misfire" {
    run = function(self)
      self.at.health = roll "d6"
      error "the fuse is wet"
    end,
  },
}
charm "meddler" {
  after "ping" {
    when = function(self)
      return self[game.box](self)
    end,
    run = notes(),
  },
}
extend.kind "charm" {
  methods = {
    rolls = function()
      return roll "d6"
    end,
    asks = function(self)
      return confirm(self.at, "Well?")
    end,
    writes = function(self)
      self.at.health = 1
    end,
  },
}
