-- Special rule: the plant.

token "tendrils" {
  name = "Tendrils",
  text = "Whoever ends a turn on this tile must evade, or takes 1.",
  symbol = "&",
  icon = "plant",
  ink = "magenta",
  stand_in = true,
  after "end of turn" {
    name = "Lash",
    when = function(self, e)
      return e.actor.tile == self.tile and e.actor:standing()
    end,
    run = function(self, e)
      say("The tendrils lash at {}.", e.actor)
      e.actor:dodge(self)
    end,
  },
}

objective "plant-root" {
  name = "Root",
  icon = "plant",
  text = "It blackens, and the tendrils drop.",
  task = "poison the root",
  needs = "weedkiller",
  stand_in = true,
  run = function()
    destroy(all "tendrils")
  end,
}
