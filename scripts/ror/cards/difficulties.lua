-- The difficulty cards, and the modules, which start locked.

difficulty "drizzle" {
  name = "Drizzle",
  few = { icons = 1, levels = 1 },
  four = { icons = 3, levels = 1 },
  stand_in = { "few", "four" },
}

difficulty "rainstorm" {
  name = "Rainstorm",
  few = { icons = 2, levels = 1 },
  four = { icons = 3, levels = 2 },
  stand_in = true,
}

difficulty "monsoon" {
  name = "Monsoon",
  few = { icons = 2, levels = 2 },
  four = { icons = 4, levels = 2 },
  stand_in = true,
}

module "artifact-of-command" {
  name = "Artifact of Command",
  text = "Wherever items are revealed to be gained, one more is revealed to choose from.",
  stand_in = true,
  modify "items_shown" { add = 1 },
}

module "artifact-of-glass" {
  name = "Artifact of Glass",
  text = "Survivors have twice the damage and half the maximum health.",
  stand_in = true,
  modify "damage" { of = "survivor", multiply = 2 },
  modify "max_health" { multiply = 0.5 },
}
