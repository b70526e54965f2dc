-- The fixed event.

narrative "the-pursuer-arrives" {
  name = "The Pursuer Arrives",
  text = "A shadow drops from the balcony. Nemesis appears on this tile.",
  stand_in = true,
  run = function(_, character)
    emit.spawn { enemy = "nemesis", near = character }
  end,
}
