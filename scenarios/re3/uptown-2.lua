-- Special rule: the hydrant.

objective "hydrant" {
  name = "Hydrant",
  icon = "water",
  text = "Every fire goes out, and the danger level falls by 1.",
  task = "open the hydrant",
  needs = "wrench",
  stand_in = true,
  run = function()
    destroy(all "fire")
    emit.danger { amount = -1 }
  end,
}
