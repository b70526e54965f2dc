-- Special rule: the blackout, which lasts until the Fuse is fitted.

token "fuse-box" { name = "Fuse box", symbol = "f", ink = "yellow", stand_in = true }

-- It lies on the fuse box, and so leaves with the board.
effect "blackout" {
  name = "Blackout",
  text = "The fire escape is shut, and no character can attack from more than 2 squares away.",
  stand_in = true,
  forbid "door" {
    reason = "the shutter has no power",
    when = function(_, e)
      return list.index(edges(game.scenario.leave_by, "door"), e.door)
    end,
  },
  forbid "action:attack" {
    reason = "it is too dark to see that far",
    when = function(_, e)
      return not e.actor:reaches(e.target, 2)
    end,
  },
  modify "destination" {
    set = function(self)
      return { self.cell }
    end,
  },
}

rule "lights-out" {
  after "set_up" {
    run = function()
      apply("blackout", find "fuse-box")
    end,
  },
}

action "fit-fuse" {
  label = "Fit the Fuse",
  when = function(character)
    return character:has "fuse" and character.at:has "fuse-box", "it takes the Fuse, in the fuse box's square"
  end,
  run = function(character)
    say("{} fits the Fuse, and the lights come on.", character)
    character:has("fuse"):discard()
    destroy(find "blackout")
  end,
  hint = function()
    return 10
  end,
}
