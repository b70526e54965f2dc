-- Special rule: the hydrant.

objective "hydrant" {
  name = "Hydrant",
  icon = "water",
  text = "Every fire goes out.",
  task = "open the hydrant",
  needs = "wrench",
  stand_in = true,
  run = function()
    destroy(all "fire")
  end,
}
