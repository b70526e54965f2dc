-- The three sizes, with the monsters and decks that a stage has unless it names its own.

-- Small

pile "small-deck" { name = "Small monster deck", face_down = true }
monster "lemurian" {
  name = "Lemurian",
  type = "small",
  symbol = "l",
  stand_in = true,
  icon = "crawler",
  text = "A Small monster. All Lemurians act on one card in the action row.",
}

species "small" {
  name = "Lemurians",
  icon = "crawler",
  monster = "lemurian",
  rank = 1,
  health = 2,
  supply = 8,
  pays = "nobody",
  tactics = "small-deck",
  stand_in = { "name", "health", "supply" },
}

tactic "bite" {
  name = "Bite",
  deck = "small-deck",
  used_by = "lemurian",
  copies = 2,
  speed = "fast",
  lines = { { damage = 1, scales = true, area = "location" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

tactic "scurry" {
  name = "Scurry",
  deck = "small-deck",
  used_by = "lemurian",
  copies = 2,
  speed = "normal",
  lines = { { move = 1 }, { damage = 1, scales = true, area = "location" } },
  stand_in = true,
}

tactic "fireball" {
  name = "Fireball",
  deck = "small-deck",
  used_by = "lemurian",
  copies = 1,
  speed = "slow",
  lines = { { damage = 1, scales = true, area = "adjacent" } },
  if_none_dealt_damage = { { move = 1, scales = true } },
  stand_in = true,
}

tactic "hiss" {
  name = "Hiss",
  deck = "small-deck",
  used_by = "lemurian",
  copies = 1,
  speed = "normal",
  lines = { { damage = 1, scales = true, area = "location" } },
  if_none_dealt_damage = { { spawn = 1 } },
  stand_in = true,
}

-- Medium

pile "medium-deck" { name = "Medium monster deck", face_down = true }
monster "wisp" {
  name = "Wisp",
  type = "medium",
  symbol = "w",
  stand_in = true,
  icon = "ghost",
  text = "A Medium monster. All Wisps act on one card in the action row.",
}

species "medium" {
  name = "Wisps",
  icon = "ghost",
  monster = "wisp",
  rank = 2,
  health = 4,
  supply = 5,
  pays = "killer",
  tactics = "medium-deck",
  stand_in = { "name", "health", "supply" },
}

tactic "flare" {
  name = "Flare",
  deck = "medium-deck",
  used_by = "wisp",
  copies = 2,
  speed = "normal",
  lines = { { damage = 1, scales = true, area = "adjacent" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

tactic "drift" {
  name = "Drift",
  deck = "medium-deck",
  used_by = "wisp",
  copies = 2,
  speed = "fast",
  lines = { { move = 1, scales = true }, { damage = 1, scales = true, area = "location" } },
  stand_in = true,
}

tactic "scorch" {
  name = "Scorch",
  deck = "medium-deck",
  used_by = "wisp",
  copies = 2,
  speed = "slow",
  lines = { { damage = 2, scales = true, area = "location" }, { damage = 1, area = "adjacent" } },
  if_none_dealt_damage = { { weather = 1 } },
  stand_in = true,
}

-- Large

pile "large-deck" { name = "Large monster deck", face_down = true }
monster "golem" {
  name = "Golem",
  type = "large",
  symbol = "G",
  stand_in = true,
  icon = "golem",
  text = "A Large monster. All Golems act on one card in the action row.",
}

species "large" {
  name = "Golems",
  icon = "golem",
  monster = "golem",
  rank = 3,
  health = 6,
  supply = 3,
  pays = "all",
  tactics = "large-deck",
  stand_in = { "name", "health", "supply" },
}

tactic "laser" {
  name = "Laser",
  deck = "large-deck",
  used_by = "golem",
  copies = 2,
  speed = "slow",
  lines = { { damage = 2, scales = true, area = "row" } },
  if_none_dealt_damage = { { move = 1 } },
  stand_in = true,
}

tactic "clap" {
  name = "Clap",
  deck = "large-deck",
  used_by = "golem",
  copies = 2,
  speed = "normal",
  lines = { { damage = 3, scales = true, area = "location" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

tactic "trudge" {
  name = "Trudge",
  deck = "large-deck",
  used_by = "golem",
  copies = 2,
  speed = "slow",
  lines = { { move = 1 }, { damage = 2, scales = true, area = "location" } },
  stand_in = true,
}
