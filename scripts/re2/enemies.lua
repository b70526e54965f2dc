-- This title's enemies.

enemy "zombie" {
  name = "Zombie",
  symbol = "z",
  threat = 1,
  hit_points = 1,
  movement = 1,
  attack = { range = 0, damage = 1 },
  supply = 12,
}
enemy "modified-zombie" { like = "zombie", name = "Modified Zombie", symbol = "m" }
enemy "zombie-dog" { like = "zombie", name = "Zombie Dog", symbol = "d", movement = 2, supply = 4 }
enemy "licker" {
  name = "Licker",
  symbol = "l",
  size = 2,
  threat = 3,
  hit_points = 3,
  movement = 1,
  attack = { range = 1, damage = 1 },
  supply = 2,
}
enemy "evolved-licker" { like = "licker", name = "Evolved Licker", symbol = "e", threat = 4 }
