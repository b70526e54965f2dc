-- Special rule: the crows.
local verbs = require "re1/cards/verbs"

token "crow-roost" {
  name = "Roosting crows",
  text = "After each attack that is made on this tile, everyone on it must evade, or takes 1.",
  symbol = "v",
  icon = "warning",
  ink = "magenta",
  stand_in = true,
  after "attack" {
    name = "Startled",
    when = function(self, e)
      return e.who.tile == self.tile
    end,
    run = function(self, e)
      say "The crows come down."
      verbs.on_the_tile(verbs.dodge)(self, e.who)
    end,
  },
}
