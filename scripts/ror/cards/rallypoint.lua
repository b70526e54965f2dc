-- The monsters of Rallypoint Delta are hunters, and keeping off the arrows is no longer safe.

-- Small

monster "imp" {
  name = "Imp",
  plural = "Imps",
  text = "A Small monster. All Imps act on one card in the action row.",
  type = "small",
  symbol = "v",
  icon = "devil",
  base_health = 4,
  model_count = 6,
  action_cards = { "pounce", "pounce", "claws", "claws", "skulk", "skulk" },
  stand_in = true,
}

tactic "pounce" {
  name = "Pounce",
  speed = "slow",
  lines = { { leap = 1 }, { damage = 1, scales = true, area = "location" } },
  stand_in = true,
}

tactic "claws" {
  name = "Claws",
  speed = "normal",
  lines = { { damage = 1, scales = true, area = "location" } },
  if_it_cannot = { { leap = 2 } },
  stand_in = true,
}

tactic "skulk" {
  name = "Skulk",
  speed = "fast",
  lines = { { move = 1 }, { damage = 1, area = "adjacent" } },
  stand_in = true,
}

-- Medium

monster "blind-pest" {
  name = "Blind Pest",
  plural = "Blind Pests",
  text = "A Medium monster. All Blind Pests act on one card in the action row.",
  type = "medium",
  symbol = "f",
  icon = "bat",
  base_health = 5,
  model_count = 5,
  action_cards = { "acid-spit", "acid-spit", "flit", "flit", "swoop", "swoop" },
  stand_in = true,
}

tactic "acid-spit" {
  name = "Acid Spit",
  speed = "fast",
  lines = { { damage = 1, scales = true, area = "adjacent" } },
  if_none_dealt_damage = { { weather = 1 } },
  stand_in = true,
}

tactic "flit" {
  name = "Flit",
  speed = "normal",
  lines = { { move = 2 }, { damage = 1, scales = true, area = "adjacent" } },
  stand_in = true,
}

tactic "swoop" {
  name = "Swoop",
  speed = "slow",
  lines = { { damage = 2, scales = true, area = "location" } },
  if_it_cannot = { { leap = 2 } },
  stand_in = true,
}

-- Large

monster "bighorn-bison" {
  name = "Bighorn Bison",
  plural = "Bighorn Bison",
  text = "A Large monster. It cannot be pushed or pulled.",
  type = "large",
  symbol = "N",
  icon = "paw",
  base_health = 9,
  model_count = 3,
  action_cards = { "headlong-charge", "headlong-charge", "gore", "gore", "kick-up-snow", "kick-up-snow" },
  stand_in = true,
  forbid "shove" { target = "self", reason = "a Bighorn Bison is too heavy" },
}

tactic "headlong-charge" {
  name = "Headlong Charge",
  speed = "slow",
  lines = { { move = 2 }, { damage = 2, scales = true, area = "row" } },
  stand_in = true,
}

tactic "gore" {
  name = "Gore",
  speed = "normal",
  lines = { { damage = 3, scales = true, area = "location" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

tactic "kick-up-snow" {
  name = "Kick Up Snow",
  speed = "fast",
  lines = { { damage = 1, scales = true, area = "location" }, { damage = 2, area = "adjacent" } },
  if_none_dealt_damage = { { move = 1 } },
  stand_in = true,
}

-- Spawn cards

spawn_card "open-rift" {
  name = "Open Rift",
  upgrade = "level",
  lines = {
    { type = "small", on = 1 },
    { type = "small", on = "last" },
    { type = "medium" },
    { type = "small", on = 3 },
  },
  stand_in = true,
}

spawn_card "whiteout" {
  name = "Whiteout",
  upgrade = "health",
  lines = { { type = "small" }, { type = "medium", on = 2 }, { type = "small", on = 3 }, { type = "large" } },
  stand_in = true,
}

spawn_card "roost" {
  name = "Roost",
  upgrade = "level",
  lines = { { type = "medium" }, { type = "medium", on = "last" }, { type = "small", on = 2 }, { type = "small" } },
  stand_in = true,
}

spawn_card "herd" {
  name = "Herd",
  upgrade = "health",
  lines = { { type = "large" }, { type = "small", on = 1 }, { type = "large", on = 3 }, { type = "medium" } },
  stand_in = true,
}
