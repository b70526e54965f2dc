-- Enemies, a boss and its cards for cases, each of which has only what one rule needs.

enemy "shover" {
  name = "Shover",
  threat = 1,
  hit_points = 1,
  movement = 1,
  attack = { range = 0, push = true },
  supply = 12,
  stand_in = true,
}

enemy "stunner" { like = "shover", name = "Stunner", attack = { range = 0, effect = "unconscious" } }
enemy "slayer" { like = "shover", name = "Slayer", attack = { range = 0, effect = "killed" } }
enemy "sniper" { like = "shover", name = "Sniper", attack = { range = 3, damage = 1 } }

enemy "trickster" {
  like = "shover",
  name = "Trickster",
  attack = { range = 0, damage = 1 },
  special = { name = "Trick", range = 0, damage = 3 },
}

enemy "show-off" {
  like = "trickster",
  name = "Show-off",
  modify "reaction_attack" {
    of = "self",
    set = function(self)
      return self.special
    end,
  },
}

pile "ogre-deck" { face_down = true, discards = "ogre-discards" }
pile "ogre-discards" {}

boss "ogre" { name = "Ogre", movement = 2, hit_points = 3, behaviours = "ogre-deck", stand_in = true }
boss "imp" { like = "ogre", name = "Imp", size = 1 }

behaviour "idle" { name = "Idle", text = "Nothing.", deck = "ogre-deck", supply = 2, lines = {}, stand_in = true }
behaviour "stride" { like = "idle", supply = 0, lines = { "move" } }
behaviour "jab" { like = "stride", lines = { { range = 1, damage = 1, evade = "low" } } }
behaviour "hurl" { like = "stride", lines = { { range = 9, damage = 1, evade = "middle" } } }
behaviour "sweep" { like = "stride", lines = { { range = 2, all = true, damage = 1, evade = "low" } } }
behaviour "charge" { like = "stride", lines = { "move", { range = 1, damage = 1, evade = "low" } } }
behaviour "feint" { like = "stride", lines = { { range = 1, damage = 1, evade = "low" }, "move" } }
