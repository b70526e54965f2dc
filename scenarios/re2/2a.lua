-- Special rule: the Licker in the west corridor.

effect "licker-overhead" {
  name = "Licker overhead",
  icon = "crawler",
  text = "A Licker drops from the ceiling when a character first enters this tile.",
  stand_in = true,
  after "enter" {
    tile = "holder",
    run = function(self, e)
      say "Something drips from the ceiling."
      destroy(self)
      emit.spawn { enemy = "licker", near = e.who }
    end,
  },
}

rule "west-corridor" {
  after "set_up" {
    run = function()
      apply("licker-overhead", find "D")
    end,
  },
}
