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
