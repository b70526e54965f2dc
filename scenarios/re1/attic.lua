-- Special rule: the holes in the roof.

objective "roof-hole" {
  name = "Hole in the roof",
  text = "While it is open, a Zombie drops through it after any turn, on the encounter die's symbol.",
  task = "board up the hole",
  stand_in = true,
  after "end of turn" {
    name = "Something drops in",
    run = function(self)
      if roll("encounter", self, "roof") == "symbol" then
        emit.spawn { enemy = "zombie", at = self.cell }
      end
    end,
  },
}
