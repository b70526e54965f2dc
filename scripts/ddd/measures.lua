-- What a simulation reports.

measure "damage-taken" { doc = "Energy that survivors lost, and in which rooms." }
measure "eliminations" { doc = "Survivors who died or turned." }
measure "monsters-killed" {}
measure "doors-opened" {}
measure "rooms-destroyed" {}

measure "rounds" {
  doc = "Until the showdown, or the end.",
  value = function()
    return game.round
  end,
}

measure "code-tokens-left" {
  value = function()
    return #game.code
  end,
}

measure "showdowns" {
  doc = "1 if someone entered the lab.",
  value = function()
    return game.keeper and 1 or 0
  end,
}
