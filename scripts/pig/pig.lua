-- Pig. The outcome is told from the first player's side.
kind "player" { unique = true, fields = { score = 0, pot = 0 } }
extend.kind "scenario" { fields = { target = "integer" } }

player "red" { name = "Red", ink = "red" }
player "blue" { name = "Blue", ink = "blue" }

die "d6" { faces = { 1, 2, 3, 4, 5, 6 } }

ruleset "pig" {
  seats = "player",
  party = { "red", "blue" },
  status = function()
    return list.map(party(), function(player)
      return text("{}\t{} banked", player, player.score)
    end)
  end,
}

phase "game" { repeats = true, parts = { "turn" } }

phase "turn" {
  each = party,
  actions = true,
  prompt = function(player)
    return text("{} in the pot", player.pot)
  end,
}

action "roll" {
  label = "Roll the die",
  run = function(player)
    local pips = roll("d6", player)
    player.pot = pips == 1 and 0 or player.pot + pips
    if pips == 1 then
      say("{} loses the pot.", player)
      end_phase "turn"
    end
  end,
}

action "stop" {
  label = "Stop, and bank the pot",
  hint = function(player) -- Above 0 from a pot of 20, which is close to the best play.
    return player.pot - math.min(20, game.scenario.target - player.score) + 0.5
  end,
  run = function(player)
    local score = player.score + player.pot
    player.score, player.pot = score, 0
    say("{} stops on {}.", player, score)
    if score >= game.scenario.target then
      finish(player == party()[1] and "won" or "lost", text("{} wins.", player))
    end
    end_phase "turn"
  end,
}

panel "score-panel" {
  name = "Banked",
  replaces_status = true,
  rows = function()
    return list.map(party(), function(player)
      return { player, { value = player.score, max = game.scenario.target } }
    end)
  end,
}
