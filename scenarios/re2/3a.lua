-- Special rule: the blackout, which lasts until the Fuse is fitted.

objective "fuse-box" {
  name = "Fuse box",
  text = "The lights come on.",
  task = "fit the Fuse",
  needs = "fuse",
  symbol = "f",
  icon = "switch",
  stand_in = true,
  run = function(_, character)
    character:has("fuse"):discard()
  end,
}

-- It lies on the fuse box, and so goes when that does.
effect "blackout" {
  name = "Blackout",
  icon = "moon",
  text = "The fire escape is shut, and no character can attack from more than 2 squares away.",
  stand_in = true,
  forbid "door" {
    reason = "the shutter has no power",
    when = function(_, e)
      return list.has(edges(game.scenario.leave_by, "door"), e.door)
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
