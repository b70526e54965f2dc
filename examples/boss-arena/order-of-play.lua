-- Setting up, the round, and running out of time.

---@return string[]
local function status()
  local bull = find "bull"
  local lines = {
    text("Round\t{} of {}", game.round, game.scenario.rounds),
    text("{}\thealth {}\tfacing {}", bull, bull.health, bull.facing),
  }
  for _, card in ipairs(bull:contents "behaviour") do
    table.insert(lines, text("Next\t{}\t{}", card, card.text))
  end
  for _, hero in ipairs(party()) do
    table.insert(lines, text("{}\thealth {}\tactions {}", hero, hero.health, hero.actions))
  end
  return lines
end

ruleset "boss-arena" { seats = "hero", party = { "lancer", "slinger" }, status = status, look_ahead = 4 }

phase "game" {
  run = function()
    find("behaviours"):shuffle()
    for seat, hero in ipairs(party()) do
      place(hero, game.scenario.starts[seat])
    end
  end,
  parts = { "round" },
}

phase "round" {
  repeats = true,
  run = function()
    if game.round == game.scenario.rounds then
      finish("lost", "The furnace bursts.")
    end
    game.round = game.round + 1
    -- The card is shown before the heroes act, so that they can plan around it.
    say("Round {}. The Bull readies: {}.", game.round, find("behaviours"):draw(find "bull"))
  end,
  parts = { "turn", "bull-turn" },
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

phase "bull-turn" {
  run = function()
    local bull = find "bull"
    for _, card in ipairs(bull:contents "behaviour") do
      say("The Bull acts: {}.", card)
      card:act(bull)
      place(card, find "spent")
    end
  end,
}
