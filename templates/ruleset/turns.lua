-- The order of play, and how the game ends.

ruleset "my-pack" {
  seats = "hero",
  party = { "knight", "scout" },
  min_party = 1,
  look_ahead = 4,
  status = function()
    local lines = list.map(party(), function(hero)
      return text("{}\thealth {}\t{}", hero, hero.health, hero:contents "treasure")
    end)
    return list.join(lines, { text("Round\t{} of {}", game.round, game.scenario.rounds) })
  end,
}

phase "game" {
  run = function()
    find("treasures"):shuffle()
    for _, hero in ipairs(party()) do
      place(hero, game.scenario.start)
    end
  end,
  parts = { "round" },
}

phase "round" {
  repeats = true,
  run = function()
    if game.round == game.scenario.rounds then
      finish("lost", "The torch has gone out.")
    end
    game.round = game.round + 1
  end,
  parts = { "turn", "monster-turn" },
}

phase "turn" {
  each = party,
  run = function(hero)
    hero.actions = 2
  end,
  actions = true,
  points = "actions",
  done = function(hero)
    return hero.actions == 0
  end,
}

phase "monster-turn" {
  each = function()
    return all "monster"
  end,
  run = function(monster)
    local ties, steps = nearest(monster, party())
    local prey = choose("team", text("Whom does {} go for?", monster), ties)
    if steps == 0 then
      emit.damage { target = prey, source = monster }
    elseif prey then
      move(monster, toward(monster, prey)[1])
    end
  end,
}
