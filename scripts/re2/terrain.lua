-- This title's side of the rules for terrain.

remains "corpse" {
  name = "Corpse",
  text = "After an action that ends here, the encounter die's symbol turns every corpse in the square into a Zombie.",
  becomes = "zombie",
  supply = 10,
  stand_in = { "size" },
}
