-- The bosses. A card's `tier` is its back: which monster types act along with it.
local BACK = require("bosses").BACK

local MEND = {
  text = "heal 3",
  run = function(boss)
    boss.wounds = math.max(0, boss.wounds - 3)
    say("{} heals to {}.", boss, boss:health_left())
  end,
}

-- Stone Titan

boss "stone-titan" {
  name = "Stone Titan",
  symbol = "ST",
  icon = "brute",
  health = 32,
  health_each = 11,
  set_up = { { spawn = "players" } },
  cards = { "titan-fist", "eye-beam", "rock-turret", "titan-stride" },
  stand_in = true,
}

tactic "titan-fist" {
  name = "Titan Fist",
  tier = BACK.small_medium,
  speed = "normal",
  lines = { { damage = 3, area = "location" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

tactic "eye-beam" {
  name = "Eye Beam",
  tier = BACK.small,
  speed = "slow",
  lines = { { damage = 3, area = "row" }, { spawn = 2 } },
  stand_in = true,
}

tactic "rock-turret" {
  name = "Rock Turret",
  tier = BACK.small_large,
  speed = "fast",
  lines = { { damage = 2, area = "location" }, { damage = 2, area = "adjacent" } },
  stand_in = true,
}

tactic "titan-stride" {
  name = "Titan Stride",
  tier = BACK.medium_large,
  speed = "normal",
  lines = { { move = 1 }, { damage = 3, area = "location" }, { damage = 2, area = "adjacent" } },
  stand_in = true,
}

-- Clay Dunestrider

boss "clay-dunestrider" {
  name = "Clay Dunestrider",
  symbol = "CD",
  icon = "spider",
  health = 40,
  health_each = 28,
  set_up = { { spawn = "players" } },
  cards = { "tar-volley", "siphon", "rolling-pots", "dune-walk" },
  stand_in = true,
}

tactic "tar-volley" {
  name = "Tar Volley",
  tier = BACK.small_medium,
  speed = "normal",
  lines = { { damage = 3, area = "adjacent" }, { damage = 3, area = "location" } },
  if_none_dealt_damage = { { weather = 1 } },
  stand_in = true,
}

tactic "siphon" {
  name = "Siphon",
  tier = BACK.small,
  speed = "slow",
  lines = { { damage = 4, area = "location" }, MEND },
  stand_in = true,
}

tactic "rolling-pots" {
  name = "Rolling Pots",
  tier = BACK.large,
  speed = "fast",
  lines = { { damage = 3, area = "row" } },
  stand_in = true,
}

tactic "dune-walk" {
  name = "Dune Walk",
  tier = BACK.medium_large,
  speed = "normal",
  lines = { { move = 1 }, { damage = 4, area = "location" }, { damage = 2, area = "adjacent" } },
  stand_in = true,
}

-- Imp Overlord

boss "imp-overlord" {
  name = "Imp Overlord",
  symbol = "IO",
  icon = "devil",
  health = 24,
  health_each = 40,
  set_up = { { weather = 2 }, { spawn = "players" } },
  cards = { "void-spikes", "rift-step", "rend", "dark-call" },
  stand_in = true,
}

tactic "void-spikes" {
  name = "Void Spikes",
  tier = BACK.small_large,
  speed = "normal",
  lines = { { damage = 4, area = "adjacent" }, { damage = 3, area = "location" } },
  stand_in = true,
}

tactic "rift-step" {
  name = "Rift Step",
  tier = BACK.medium,
  speed = "fast",
  lines = { { move = 2 }, { damage = 4, area = "location" }, { damage = 2, area = "adjacent" } },
  stand_in = true,
}

tactic "rend" {
  name = "Rend",
  tier = BACK.small_medium,
  speed = "normal",
  lines = { { damage = 5, area = "location" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

tactic "dark-call" {
  name = "Dark Call",
  tier = BACK.small,
  speed = "slow",
  lines = { { spawn = "players" }, { damage = 3, area = "location" } },
  stand_in = true,
}

-- Mithrix

boss "mithrix" {
  name = "Mithrix",
  symbol = "MX",
  icon = "crown",
  health = 48,
  health_each = 52,
  set_up = { { spawn = "players" } },
  cards = { "hammer-smash", "shock-wave", "lunar-dash", "lunar-shards", "call-the-chimeras" },
  stand_in = true,
}

tactic "hammer-smash" {
  name = "Hammer Smash",
  tier = BACK.medium,
  speed = "slow",
  lines = { { damage = 6, area = "location" } },
  if_it_cannot = { { move = 1 }, { damage = 4, area = "location" } },
  stand_in = true,
}

tactic "shock-wave" {
  name = "Shock Wave",
  tier = BACK.small_large,
  speed = "normal",
  lines = { { damage = 4, area = "row" } },
  stand_in = true,
}

tactic "lunar-dash" {
  name = "Lunar Dash",
  tier = BACK.small_medium,
  speed = "fast",
  lines = { { move = 1 }, { damage = 4, area = "location" } },
  stand_in = true,
}

tactic "lunar-shards" {
  name = "Lunar Shards",
  tier = BACK.medium_large,
  speed = "normal",
  lines = { { damage = 3, area = "location" }, { damage = 3, area = "adjacent" } },
  if_none_dealt_damage = { { weather = 2 } },
  stand_in = true,
}

tactic "call-the-chimeras" {
  name = "Call the Chimeras",
  tier = BACK.small,
  speed = "slow",
  lines = { { spawn = "players" }, { damage = 3, area = "location" } },
  stand_in = true,
}
