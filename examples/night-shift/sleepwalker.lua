pile "sleeping-deck" { name = "Sleepwalker's sleeping deck", face_down = true, discards = "sleeping-discards" }
pile "sleeping-discards" { name = "Sleepwalker's sleeping discards" }
pile "waking-deck" { name = "Sleepwalker's waking deck", face_down = true, discards = "waking-discards" }
pile "waking-discards" { name = "Sleepwalker's waking discards" }

---Whether half of a boss's dial is gone. Solo mode lowers the dial, so this is no fixed number.
---@param boss boss
---@return boolean
local function half_spent(boss)
  return boss:health_left() * 2 <= value.boss_health(boss)
end

boss "sleepwalker" {
  name = "The Sleepwalker",
  text = "At half health it wakes: from then on it moves 2 squares, and draws from its waking deck.",
  symbol = "S",
  movement = 1,
  hit_points = 16,
  behaviours = "sleeping-deck",
  later_decks = { "waking-deck" },
  after "damage" {
    name = "Rude Awakening",
    target = "self",
    when = function(self)
      return not self.mutated and half_spent(self)
    end,
    run = function(self)
      say("{} opens its eyes.", self)
      self.mutated, self.movement = true, 2
      self:use_deck "waking-deck"
    end,
  },
}

behaviour "sleep-drift" {
  name = "Drift",
  text = "It moves, then attacks at range 1 for 1 damage. Evade: low.",
  deck = "sleeping-deck",
  supply = 3,
  lines = { "move", { range = 1, damage = 1, evade = "low" } },
}

behaviour "deep-sleep" {
  name = "Deep Sleep",
  text = "It regains 1 health.",
  deck = "sleeping-deck",
  supply = 2,
  lines = {
    function(boss)
      boss.wounds = math.max(0, boss.wounds - 1)
      say("{} breathes slowly. Health: {}.", boss, boss:health_left())
    end,
  },
}

behaviour "drip-stand" {
  name = "Drip Stand",
  text = "It moves, then attacks at range 1 for 2 damage and a push. Evade: low.",
  deck = "waking-deck",
  supply = 3,
  lines = { "move", { range = 1, damage = 2, push = true, evade = "low" } },
}

behaviour "night-terror" {
  name = "Night Terror",
  text = "It attacks everyone at range 3 for 1 damage. Evade: middle.",
  deck = "waking-deck",
  supply = 2,
  lines = { { range = 3, all = true, damage = 1, evade = "middle" } },
}
