-- The usual spawn deck, of which later stages replace half. The first card is the one that the book shows.

spawn_card "ambush" {
  name = "Ambush",
  upgrade = "level",
  lines = { { type = "small", on = 1 }, { type = "large" }, { type = "small", on = 3 }, { type = "medium" } },
  copies = 1,
  stand_in = { "name" },
}

spawn_card "swarm" {
  name = "Swarm",
  upgrade = "health",
  lines = {
    { type = "small" },
    { type = "small", on = 2 },
    { type = "medium", on = 3 },
    { type = "small", on = "last" },
  },
  copies = 1,
  stand_in = true,
}

spawn_card "wisp-fire" {
  name = "Wisp Fire",
  upgrade = "level",
  lines = { { type = "medium", on = 1 }, { type = "small" }, { type = "medium" }, { type = "small", on = "last" } },
  copies = 1,
  stand_in = true,
}

spawn_card "gathering" {
  name = "Gathering",
  upgrade = "health",
  lines = { { type = "medium" }, { type = "small", on = "last" }, { type = "small", on = 2 }, { type = "large" } },
  copies = 1,
  stand_in = true,
}

spawn_card "tremor" {
  name = "Tremor",
  upgrade = "level",
  lines = { { type = "large" }, { type = "small", on = 1 }, { type = "medium", on = 2 }, { type = "small" } },
  copies = 1,
  stand_in = true,
}

spawn_card "rockfall" {
  name = "Rockfall",
  upgrade = "health",
  lines = { { type = "large" }, { type = "medium" }, { type = "small", on = 3 }, { type = "small", on = "last" } },
  copies = 1,
  stand_in = true,
}

spawn_card "pincer" {
  name = "Pincer",
  upgrade = "level",
  lines = {
    { type = "small", on = "last" },
    { type = "medium", on = 1 },
    { type = "small" },
    { type = "medium", on = 3 },
  },
  copies = 1,
  stand_in = true,
}

spawn_card "flicker" {
  name = "Flicker",
  upgrade = "level",
  lines = { { type = "medium" }, { type = "small", on = 2 }, { type = "large" }, { type = "small", on = 1 } },
  copies = 1,
  stand_in = true,
}
