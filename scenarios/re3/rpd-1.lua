-- The fixed event.

narrative "the-pursuer-arrives" {
  name = "The Pursuer Arrives",
  text = "A shadow drops from the balcony. Nemesis appears in this square, and attacks.",
  stand_in = true,
  run = function(_, character)
    local nemesis = emit.spawn({ enemy = "nemesis", at = character.cell }).spawned[1]
    if nemesis then
      emit.enemy_attack { enemy = nemesis, target = character }
    end
  end,
}
