-- Cards that remove themselves from the game, and hooks that fell a figure in the middle of something.
local survivors = require "ror/survivors"

skill "last-ditch" {
  speed = "fast",
  icons = { "move" },
  effect = "burn-out",
  survivors.effect("burn-out", "Remove this card from the game", function(_, card)
    destroy(card)
  end),
}

tactic "swan-song" {
  speed = "fast",
  lines = {
    {
      text = "remove this card from the game",
      run = function(foe)
        destroy(foe:species().card)
      end,
    },
  },
}

effect "bleeding" {
  before "action" {
    actor = "holder",
    run = function(self)
      emit.damage { target = self.at, amount = 1, source = self.cell }
    end,
  },
}
effect "tripwire" { before "advance" {
  run = function(_, e)
    emit.hit { target = e.who, amount = 9 }
  end,
} }
