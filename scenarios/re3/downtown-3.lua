-- Special rule: the breakers.

objective "breaker" {
  name = "Breaker",
  icon = "switch",
  text = "The hum brings a Drain Deimos to this tile.",
  task = "throw the breaker",
  needs = "breaker-handle",
  stand_in = true,
  run = function(_, character)
    emit.spawn { enemy = "drain-deimos", near = character }
  end,
}
