-- Figures for cases, each of which differs from the plainest in what one rule needs.

extend.ruleset "resident-evil" { party = { "ann", "bob" } }

character "ann" { name = "Ann", evade = 2, slots = 4, starts_with = { "knife", "handgun" } }
character "bob" { name = "Bob", evade = 2, slots = 4, starts_with = { "knife", "handgun" } }
character "cat" { name = "Cat", evade = 2, slots = 4, starts_with = { "knife" } }
character "dan" { name = "Dan", evade = 2, slots = 4, starts_with = { "knife" } }

enemy "walker" {
  name = "Walker",
  threat = 1,
  hit_points = 1,
  movement = 1,
  attack = { range = 0, damage = 1 },
  supply = 12,
}
enemy "spitter" { like = "walker", name = "Spitter", attack = { range = 2, damage = 1 } }
enemy "biter" { like = "walker", name = "Biter", threat = 2, attack = { range = 0, damage = 2 } }
enemy "brute" { like = "walker", name = "Brute", size = 2, hit_points = 3 }
enemy "giant" { like = "walker", name = "Giant", size = 4 }
enemy "ghoul" { like = "walker", name = "Ghoul", supply = 2 }
enemy "pale-ghoul" { like = "ghoul", name = "Pale Ghoul", model = "ghoul", supply = 9 }
enemy "trickster" {
  like = "walker",
  name = "Trickster",
  specials = { { name = "Trick", mark = "fang", range = 2, damage = 3 } },
}

remains "corpse" { name = "Corpse", becomes = "ghoul", supply = 5 }

pile "ogre-deck" { face_down = true, discards = "ogre-discards" }
pile "ogre-discards" {}
pile "rage-deck" { face_down = true, discards = "ogre-discards" }

boss "ogre" {
  name = "Ogre",
  movement = 2,
  hit_points = 3,
  behaviours = "ogre-deck",
  later_decks = { "rage-deck" },
}
boss "imp" { like = "ogre", name = "Imp", size = 1 }

local JAB = { range = 1, damage = 1, evade = "low" }
local HURL = { range = 9, damage = 1, evade = "low" }

behaviour "idle" { name = "Idle", text = "Nothing.", deck = "ogre-deck", lines = {} }
behaviour "rage" { like = "idle", deck = "rage-deck", supply = 3 }
behaviour "stride" { like = "idle", set_aside = true, lines = { "move" } }
behaviour "jab" { like = "stride", lines = { JAB } }
behaviour "hurl" { like = "stride", lines = { HURL } }
behaviour "hurl-and-jab" { like = "stride", lines = { HURL, JAB } }
behaviour "sweep" { like = "stride", lines = { { range = 2, all = true, damage = 1, evade = "low" } } }
behaviour "collapse" {
  like = "stride",
  lines = {
    function(boss, drawer)
      emit.damage { target = drawer, amount = 1 }
      emit.kill { target = boss }
    end,
    function(_, drawer)
      emit.damage { target = drawer, amount = 2 }
    end,
  },
}
