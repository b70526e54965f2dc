-- The monsters of Abandoned Aqueduct: a slow crowd, with guards to hide behind and guns that sweep a row.

-- Small

monster "beetle" {
  name = "Beetle",
  plural = "Beetles",
  text = "A Small monster. All Beetles act on one card in the action row.",
  type = "small",
  symbol = "e",
  icon = "beetle",
  base_health = 3,
  model_count = 10,
  action_cards = { "headbutt", "headbutt", "column", "column", "brood-call", "brood-call" },
  stand_in = true,
}

tactic "headbutt" {
  name = "Headbutt",
  speed = "slow",
  lines = { { damage = 2, scales = true, area = "location" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

tactic "column" {
  name = "Column",
  speed = "fast",
  lines = { { move = 2 }, { damage = 1, scales = true, area = "location" } },
  stand_in = true,
}

tactic "brood-call" {
  name = "Brood Call",
  speed = "fast",
  lines = { { damage = 1, scales = true, area = "location" } },
  if_none_dealt_damage = { { spawn = 1 } },
  stand_in = true,
}

-- Medium

monster "clay-templar" {
  name = "Clay Templar",
  plural = "Clay Templars",
  text = "A Medium monster. All Clay Templars act on one card in the action row.",
  type = "medium",
  symbol = "p",
  icon = "knight",
  base_health = 6,
  model_count = 4,
  action_cards = { "tar-gun", "tar-gun", "tar-blast", "tar-blast", "wade", "wade" },
  stand_in = true,
}

tactic "tar-gun" {
  name = "Tar Gun",
  speed = "normal",
  lines = { { damage = 2, scales = true, area = "row" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

tactic "tar-blast" {
  name = "Tar Blast",
  speed = "fast",
  lines = { { damage = 1, scales = true, area = "location" } },
  if_none_dealt_damage = { { weather = 1 } },
  stand_in = true,
}

tactic "wade" {
  name = "Wade",
  speed = "normal",
  lines = { { move = 1 }, { damage = 1, scales = true, area = "adjacent" } },
  stand_in = true,
}

-- Large

monster "beetle-guard" {
  name = "Beetle Guard",
  plural = "Beetle Guards",
  text = "A Large monster. Unless it is stunned, Beetles in its location cannot be attacked.",
  type = "large",
  symbol = "Q",
  icon = "bug",
  base_health = 8,
  model_count = 3,
  action_cards = { "ground-slam", "ground-slam", "sunder", "sunder", "escort", "escort" },
  stand_in = true,
  forbid "attack" {
    target = "beetle",
    reason = "a Beetle Guard covers it",
    when = function(self, e)
      return e.target.cell == self.cell and not self.stunned
    end,
  },
}

tactic "ground-slam" {
  name = "Ground Slam",
  speed = "slow",
  lines = { { damage = 3, scales = true, area = "location" }, { damage = 1, area = "adjacent" } },
  if_none_dealt_damage = { { move = 1 } },
  stand_in = true,
}

tactic "sunder" {
  name = "Sunder",
  speed = "normal",
  lines = { { damage = 2, scales = true, area = "adjacent" } },
  if_it_cannot = { { move = 1 } },
  stand_in = true,
}

tactic "escort" {
  name = "Escort",
  speed = "normal",
  lines = { { move = 1 }, { damage = 2, scales = true, area = "location" } },
  stand_in = true,
}

-- Spawn cards

spawn_card "hatching" {
  name = "Hatching",
  upgrade = "level",
  lines = {
    { type = "small" },
    { type = "small", on = 1 },
    { type = "small", on = 3 },
    { type = "medium", on = "last" },
  },
  stand_in = true,
}

spawn_card "procession" {
  name = "Procession",
  upgrade = "level",
  lines = { { type = "large" }, { type = "small" }, { type = "medium", on = 2 }, { type = "small", on = "last" } },
  stand_in = true,
}

spawn_card "tar-patrol" {
  name = "Tar Patrol",
  upgrade = "health",
  lines = { { type = "medium" }, { type = "small", on = 2 }, { type = "medium", on = 3 }, { type = "small" } },
  stand_in = true,
}

spawn_card "broken-pots" {
  name = "Broken Pots",
  upgrade = "level",
  lines = { { type = "medium", on = "last" }, { type = "small" }, { type = "large" }, { type = "small", on = 1 } },
  stand_in = true,
}
