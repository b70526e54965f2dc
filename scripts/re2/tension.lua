-- This title's amber and red tension cards.

tension "echoes-in-the-darkness" {
  name = "Echoes in the Darkness",
  colour = "amber",
  text = "Until the next character's turn ends, a Tension Phase begun on their present tile draws 2 more cards.",
  run = function(self, character)
    local marked = character:next()
    place(self, marked.tile)
    lasts(self, "own next turn", marked)
  end,
  modify "tension_draws" {
    when = function(self, character)
      return character.tile == self.tile
    end,
    add = 2,
  },
}

tension "undead-ambush" {
  name = "Undead Ambush",
  colour = "red",
  text = "Two Zombies appear on the nearest spawn point of this tile.",
  can = function(_, character)
    return can.spawn { enemy = "zombie", near = character }
  end,
  run = function(_, character)
    emit.spawn { enemy = "zombie", count = 2, near = character, together = true }
  end,
}
tension "prehensile-grasp" { colour = "amber" }
tension "lurching-gait" { colour = "amber" }
tension "suicide-lunge" { colour = "amber" }
tension "rabid-chase" { colour = "amber" }
tension "creaking-door" { colour = "amber" }
tension "toxic-fumes" { colour = "amber" }
tension "flickering-lights" { colour = "amber" }
tension "tongue-lash" { colour = "red" }
tension "shattered-glass" { colour = "red" }
tension "rising-dead" { colour = "red" }
tension "feeding-frenzy" { colour = "red" }
tension "from-the-ceiling" { colour = "red" }
