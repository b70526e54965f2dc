-- This title's enemies.
local reactions = require "resident-evil/reactions"

rule "poisoning-attacks" {
  after "enemy_hit" {
    when = function(_, e)
      return e.attack.poison and e.target:standing()
    end,
    run = function(_, e)
      emit.poison { target = e.target }
    end,
  },
}

enemy "zombie" {
  name = "Zombie",
  text = "Suicide Lunge: it makes a move reaction, then an attack that cannot be evaded, and then it dies.",
  symbol = "z",
  icon = "zombie",
  threat = 1,
  hit_points = 1,
  movement = 1,
  attack = { range = 0, damage = 1 },
  called_attack = { name = "Suicide Lunge", move = true, range = 0, damage = 1, unavoidable = true },
  model = "zombie",
  supply = 12,
  forbid "push_back" {
    name = "Spent by its lunge",
    reason = "it is about to die",
    enemy = "self",
    when = function(self)
      local lunge = current "special_attack"
      return lunge and lunge.enemy == self
    end,
  },
  after "special_attack" {
    name = "Suicide Lunge",
    enemy = "self",
    run = function(self)
      emit.kill { target = self, source = self, at = self.cell }
    end,
  },
}

enemy "modified-zombie" {
  like = "zombie",
  name = "Modified Zombie",
  text = "A Zombie that cannot be pushed back by a character whom it has hit.",
  symbol = "m",
  icon = "dead",
  forbid "push_back" { name = "Firm grip", reason = "a Modified Zombie does not let go", enemy = "self" },
}

enemy "zombie-dog" {
  name = "Zombie Dog",
  text = "Rabid Chase: every dog on the active and linked tiles makes a move reaction, and then it bites for 2.",
  symbol = "d",
  icon = "dog",
  threat = 1,
  hit_points = 1,
  movement = 2,
  attack = { range = 0, damage = 1 },
  called_attack = { name = "Rabid Chase", range = 0, damage = 2 },
  supply = 4,
  stand_in = { "attack", "called_attack" },
  before "special_attack" {
    name = "Rabid Chase",
    enemy = "self",
    run = function()
      reactions.approach_all(all("zombie-dog", linked(active())))
    end,
  },
}

enemy "licker" {
  name = "Licker",
  text = "It makes a move reaction after each move action on its own or a linked tile, unless that began in its "
    .. "square. Scuttling Slash: it moves 2, then attacks at range 1 for 2.",
  symbol = "l",
  icon = "crawler",
  size = 2,
  threat = 3,
  hit_points = 3,
  movement = 1,
  attack = { range = 1, damage = 1 },
  called_attack = { name = "Scuttling Slash", move = 2, range = 1, damage = 2 },
  model = "licker",
  supply = 2,
  weak_to_fire = 1,
  stand_in = { "attack", "called_attack", "weak_to_fire" },
  -- On the step, and not on the action, so that a Licker which the step has only just revealed stays put.
  after "move" {
    name = "Keen hearing",
    who = "character",
    how = "walk",
    when = function(self, e)
      return e.from ~= self.at and list.has(linked(e.to), self.tile)
    end,
    run = function(self)
      emit.approach { enemy = self }
    end,
  },
}

enemy "evolved-licker" {
  like = "licker",
  name = "Evolved Licker",
  text = "A Licker whose attack poisons. Impaling Leap: it moves 2, then attacks at range 1 for 2, poison and a push.",
  symbol = "e",
  icon = "fang",
  threat = 4,
  attack = { range = 1, damage = 1, poison = true },
  called_attack = { name = "Impaling Leap", move = 2, range = 1, damage = 2, poison = true, push = true },
}
