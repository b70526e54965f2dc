-- Cards that remove themselves from the game, and hooks that fell a figure in the middle of something.

effect "bleeding" {
  before "action" {
    actor = "holder",
    run = function(self)
      emit.damage { target = self.at, amount = 1 }
    end,
  },
}
effect "backlash" {
  after "kill" {
    by = "holder",
    run = function(self)
      emit.damage { target = self.at, amount = 8 }
    end,
  },
}
effect "tripwire" {
  before "move" {
    who = "monster",
    run = function(_, e)
      emit.hit { target = e.who, how = "blast" }
    end,
  },
}
effect "rot" { before "gain" {
  run = function(_, e)
    destroy(e.item)
  end,
} }
