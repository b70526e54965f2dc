-- For moves.test.

charm "pedometer" {
  after "move" {
    who = "holder",
    run = function(_, e)
      game:note(e.to)
    end,
  },
}

---Whether a move ends where a piece lies.
local function onto(self, e)
  return e.to == self.at
end

charm "snare" {
  after "move" {
    when = onto,
    run = function(_, e)
      e.stop = true
    end,
  },
}
charm "pit" {
  after "move" {
    when = onto,
    run = function(_, e)
      destroy(e.who)
    end,
  },
}
charm "fence" { forbid "move" { when = onto } }
