-- Enemies and cards for cases, each of which differs from the plainest in what one rule needs.

enemy "walker" {
  name = "Walker",
  symbol = "w",
  threat = 1,
  hit_points = 1,
  movement = 1,
  attack = { range = 0, damage = 1 },
  supply = 12,
  stand_in = true,
}

enemy "runner" { like = "walker", name = "Runner", movement = 2 }
enemy "spitter" { like = "walker", name = "Spitter", attack = { range = 2, damage = 1 } }
enemy "biter" { like = "walker", name = "Biter", threat = 2, attack = { range = 0, damage = 2 } }
enemy "brute" { like = "walker", name = "Brute", size = 2, threat = 3, hit_points = 3 }
enemy "giant" { like = "walker", name = "Giant", size = 4 }

weapon "carbine" {
  name = "Carbine",
  dice = { "red" },
  results = { hit = { damage = 1 }, strong = { damage = 2 } },
  max_ammo = 6,
  rapid_fire = true,
  stand_in = true,
  modify "proficient" {
    when = function(self, _, weapon)
      return weapon == self
    end,
    set = true,
  },
}

tension "gloom" { name = "Gloom", colour = "amber", lasts = "own next turn", stand_in = true }

tension "dread" {
  name = "Dread",
  colour = "amber",
  stand_in = true,
  run = function(self, character)
    place(self, character)
    set_duration(self, "own next turn", character)
  end,
}

tension "wound" {
  name = "Wound",
  colour = "red",
  stand_in = true,
  run = function(self, character)
    emit.damage { target = character, amount = 1, source = self }
  end,
}

item "whistle" {
  name = "Whistle",
  stand_in = true,
  use = function(_, user)
    say("{} whistles.", user)
  end,
}
