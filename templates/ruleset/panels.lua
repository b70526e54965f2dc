-- What stands beside the board. A row is a list of cells: text, numbers, entities and gauges.

panel "hero-panel" {
  each = party,
  replaces_status = true,
  rows = function(hero)
    local treasures = hero:contents "treasure"
    return {
      { "Health", { value = hero.health, max = definition(hero.def).health, ink = "red" } },
      #treasures > 0 and { "Treasures", treasures },
    }
  end,
}

panel "goal-panel" {
  name = "Goal",
  rows = function()
    return { { "Monsters to slay", #all "monster" }, { "Round", { value = game.round, max = game.scenario.rounds } } }
  end,
}
