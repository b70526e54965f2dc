-- Special rule: the three that lead the pack.

enemy "pack-leader" {
  like = "zombie-dog",
  name = "Pack Leader",
  text = "A Zombie Dog with 3 hit points, whose attacks deal 2.",
  symbol = "D",
  hit_points = 3,
  attack = { range = 0, damage = 2 },
  specials = { { name = "Pounce", mark = "fang", range = 3, damage = 2, assault = true } },
  model = "zombie-dog",
  stand_in = true,
}
