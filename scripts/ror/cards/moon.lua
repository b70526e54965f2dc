-- The monsters of Commencement are best fought from afar, and strike far too.

-- Small

monster "lunar-exploder" {
  name = "Lunar Exploder",
  plural = "Lunar Exploders",
  text = "A Small monster. When it is killed, it deals 2 damage in its location.",
  type = "small",
  symbol = "o",
  icon = "bomb",
  base_health = 4,
  model_count = 8,
  action_cards = { "roll-in", "roll-in", "shard-spray", "shard-spray", "overheat", "overheat" },
  stand_in = true,
  after "kill" {
    target = "self",
    run = function(self, e)
      emit.monster_attack { who = self, targets = e.at:contents "survivor", amount = 2 }
    end,
  },
}

tactic "roll-in" {
  name = "Roll In",
  speed = "fast",
  lines = { { move = 1 }, { damage = 1, scales = true, area = "location" } },
  stand_in = true,
}

tactic "shard-spray" {
  name = "Shard Spray",
  speed = "normal",
  lines = { { damage = 2, area = "adjacent" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

tactic "overheat" {
  name = "Overheat",
  speed = "slow",
  lines = { { damage = 2, scales = true, area = "location" } },
  if_none_dealt_damage = { { weather = 1 } },
  stand_in = true,
}

-- Medium

monster "lunar-wisp" {
  name = "Lunar Wisp",
  plural = "Lunar Wisps",
  text = "A Medium monster. All Lunar Wisps act on one card in the action row.",
  type = "medium",
  symbol = "y",
  icon = "moon",
  base_health = 7,
  model_count = 4,
  action_cards = { "strafing-run", "strafing-run", "seeking-orb", "seeking-orb", "cold-flare", "cold-flare" },
  stand_in = true,
}

tactic "strafing-run" {
  name = "Strafing Run",
  speed = "normal",
  lines = { { move = 1 }, { damage = 2, area = "row" } },
  stand_in = true,
}

tactic "seeking-orb" {
  name = "Seeking Orb",
  speed = "slow",
  lines = { { leap = 2 }, { damage = 1, scales = true, area = "location" } },
  stand_in = true,
}

tactic "cold-flare" {
  name = "Cold Flare",
  speed = "fast",
  lines = { { damage = 2, area = "adjacent" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

-- Large

monster "lunar-golem" {
  name = "Lunar Golem",
  plural = "Lunar Golems",
  text = "A Large monster. It cannot be stunned.",
  type = "large",
  symbol = "U",
  icon = "war-robot",
  base_health = 10,
  model_count = 2,
  action_cards = { "twin-shot", "twin-shot", "siege-beam", "siege-beam", "grind-on", "grind-on" },
  stand_in = true,
  forbid "stun" { target = "self", reason = "a Lunar Golem cannot be stunned" },
}

tactic "twin-shot" {
  name = "Twin Shot",
  speed = "normal",
  lines = { { damage = 2, scales = true, area = "adjacent" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

tactic "siege-beam" {
  name = "Siege Beam",
  speed = "slow",
  lines = { { damage = 3, scales = true, area = "row" } },
  if_none_dealt_damage = { { spawn = 1 } },
  stand_in = true,
}

tactic "grind-on" {
  name = "Grind On",
  speed = "slow",
  lines = { { move = 1 }, { damage = 3, scales = true, area = "location" } },
  stand_in = true,
}

-- Spawn cards

spawn_card "minefield" {
  name = "Minefield",
  upgrade = "health",
  lines = { { type = "small", on = 1 }, { type = "small", on = 2 }, { type = "small", on = 3 }, { type = "medium" } },
  stand_in = true,
}

spawn_card "moonrise" {
  name = "Moonrise",
  upgrade = "level",
  lines = { { type = "medium" }, { type = "small", on = "last" }, { type = "medium", on = 3 }, { type = "large" } },
  stand_in = true,
}

spawn_card "sentinels" {
  name = "Sentinels",
  upgrade = "level",
  lines = { { type = "large" }, { type = "medium", on = 1 }, { type = "small" }, { type = "small", on = "last" } },
  stand_in = true,
}

spawn_card "assembly-line" {
  name = "Assembly Line",
  upgrade = "level",
  lines = { { type = "small" }, { type = "large" }, { type = "small", on = 2 }, { type = "medium", on = "last" } },
  stand_in = true,
}
