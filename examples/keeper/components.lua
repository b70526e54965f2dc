-- The heroes, the Keeper, the vaults and the cards.

extend.kind "game" { fields = { round = 0, haul = { "integer", default = 0, doc = "The gold carried off so far." } } }

extend.kind "scenario" {
  fields = { camp = "cell", rounds = "integer", share = { "integer", doc = "The gold needed for each hero." } },
}

extend.kind "cell" {
  fields = { gold = 0, income = { "integer", default = 0, doc = "The gold that a vault gains each round." } },
}

kind "hero" {
  unique = true,
  defaults = { ink = "cyan" },
  fields = {
    health = "integer",
    might = { "integer", default = 0, doc = "Added to the die in a fight." },
    pace = { one_of("none", "rush", "guard", "sneak"), default = "none" },
    jostled = { "boolean", default = false, doc = "Another hero has chosen the same pace." },
  },
}

hero "knight" { name = "Knight", symbol = "K", health = 6, might = 1, icon = "knight" }
hero "thief" { name = "Thief", symbol = "T", health = 6, icon = "ninja", ink = "yellow" }
hero "ranger" { name = "Ranger", symbol = "R", health = 5, might = 1, icon = "bow", ink = "green" }

kind "overlord" {
  unique = true,
  automatic = true,
  fields = { plays = 0, quarry = { "hero?", secret = true, doc = "The hero whose next wound is deeper." } },
}

overlord "keeper" { name = "Keeper", plays_for = "dark", icon = "crown" }

pile "deck" { name = "barrow deck", face_down = true, discards = "spent" }
pile "hand" { name = "Keeper's hand", face_down = true, seen_by = "dark" }
pile "spent" { name = "spent cards" }

kind "card" { anonymous = true, fields = { wounds = 0 }, defaults = { seen_by = "dark", ink = "red" } }
kind "monster" { is = "card", fields = { strength = { "integer", doc = "What a hero must roll to slay it." } } }
kind "trap" { is = "card" }

monster "ghoul" { name = "Ghoul", symbol = "g", strength = 4, wounds = 1, icon = "zombie" }
monster "wight" { name = "Wight", symbol = "w", strength = 6, wounds = 2, icon = "ghost" }
trap "pit" { name = "Pit", symbol = "p", wounds = 2, icon = "warning" }
trap "cobwebs" { name = "Cobwebs", symbol = "c", text = "A bluff.", icon = "web" }

die "d6" { faces = { 1, 2, 3, 4, 5, 6 } }
