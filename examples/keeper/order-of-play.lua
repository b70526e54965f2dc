-- Setting up, the round, and running out of time.

local barrow = require "barrow"

ruleset "keeper" {
  seats = "hero",
  party = { "knight", "thief" },
  max_party = 3,
  status = require "status",
  look_ahead = 6,
}

phase "game" {
  run = function()
    find("deck"):shuffle()
  end,
  parts = { "round" },
}

phase "round" {
  repeats = true,
  run = function()
    if game.round == game.scenario.rounds then
      finish("lost", "Dawn seals the barrow.", { "dark" })
    end
    game.round = game.round + 1
    say("Round {}.", game.round)
    for _, hero in ipairs(party()) do
      place(hero, game.scenario.camp)
      hero.pace, hero.jostled = "none", false
    end
    local third_hero = #party() - 2
    for _, vault in ipairs(barrow.vaults()) do
      vault.gold = vault.gold + vault.income + third_hero
    end
  end,
  parts = { "keeper-turn", "pace", "turn" },
}
