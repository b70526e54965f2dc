-- Special rule: she wants it back.

effect "hunted-by-lisa" {
  name = "Hunted",
  icon = "ghost",
  text = "If Lisa Trevor is not on the board after a round, she appears on this character's tile.",
  stand_in = true,
  after "end of round" {
    name = "She gets up again",
    when = function(self)
      return self.tile and #all "lisa" == 0
    end,
    run = function(self)
      emit.spawn { enemy = "lisa", near = self.at }
    end,
  },
}

objective "family-photograph" {
  name = "Photograph",
  icon = "ghost",
  text = "Somewhere close, a chain goes taut.",
  task = "take the photograph",
  stand_in = true,
  run = function(_, character)
    apply("hunted-by-lisa", character)
  end,
}
