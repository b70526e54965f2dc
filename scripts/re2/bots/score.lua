-- What this title adds to the family's `score`.
local worth = require "resident-evil/bots/worth"

-- His dial starts again when he mutates, which would look like the loss of every wound dealt so far.
extend.boss "birkin" {
  modify "score" {
    when = function(self)
      return self.mutated
    end,
    add = function(self)
      return worth.BLOW * definition(self.def).hit_points
    end,
  },
}
