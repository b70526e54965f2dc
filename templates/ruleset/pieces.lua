-- What the game is made of.

kind "hero" { unique = true, fields = { health = 5, movement = 2, actions = 0 }, defaults = { size = 1 } }
kind "monster" { fields = { strength = { "integer", doc = "The least roll that beats it." } }, defaults = { size = 1 } }
kind "chest" { anonymous = true, defaults = { symbol = "$", ink = "yellow" } }
kind "treasure" { anonymous = true, defaults = { deck = "treasures" } }

extend.kind "scenario" { fields = { start = "cell", rounds = { "integer", doc = "How long the torch burns." } } }
extend.kind "game" { fields = { round = 0 } }

hero "knight" { name = "Knight", health = 6, icon = "knight", ink = "blue" }
hero "scout" { name = "Scout", movement = 3, icon = "runner", ink = "green" }

monster "rat" { name = "Rat", symbol = "r", ink = "red", strength = 3, icon = "rat" }
monster "troll" { name = "Troll", symbol = "T", ink = "red", strength = 5, icon = "brute" }

chest "old-chest" { name = "Chest", icon = "chest" }

die "d6" { faces = { 1, 2, 3, 4, 5, 6 } }
pile "treasures" { name = "treasure deck", face_down = true }

-- `rulekeeper check` runs this on each scenario.
check "pieces" {
  run = function(report)
    if #all "monster" == 0 then
      report("[pieces]", "there is no monster to slay, so nobody can win")
    end
    if #all "chest" > #find "treasures" then
      report("[pieces]", "there are {} chests, but only {} treasures", #all "chest", #find "treasures")
    end
  end,
}
