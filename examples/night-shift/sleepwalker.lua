pile "sleeping-deck" { name = "Sleepwalker's sleeping deck", face_down = true, discards = "sleeping-discards" }
pile "sleeping-discards" { name = "Sleepwalker's sleeping discards" }
pile "waking-deck" { name = "Sleepwalker's waking deck", face_down = true, discards = "waking-discards" }
pile "waking-discards" { name = "Sleepwalker's waking discards" }

---Whether half of a boss's dial is gone. Solo mode lowers the dial, so this is no fixed number.
---@param boss boss
---@return boolean
local function half_spent(boss)
  return boss:dial() * 2 <= value.boss_health(boss)
end

---A boss brings only the deck that it starts with, so a second one has to be made by hand.
---@param deck pile
local function fill(deck)
  for _, id in ipairs(definitions "behaviour") do
    local card = definition(id)
    if card.deck == deck.id then
      for _ = 1, card.supply do
        create(id, deck)
      end
    end
  end
  deck:shuffle()
end

boss "sleepwalker" {
  name = "The Sleepwalker",
  text = "At half health it wakes: from then on it moves 2 squares, and draws from its waking deck.",
  symbol = "S",
  movement = 1,
  hit_points = 16,
  behaviours = "sleeping-deck",
  after "damage" {
    name = "Rude Awakening",
    target = "self",
    when = function(self)
      return not self.mutated and half_spent(self)
    end,
    run = function(self)
      say("{} opens its eyes.", self)
      self.mutated, self.movement, self.behaviours = true, 2, "waking-deck"
      fill(find "waking-deck")
    end,
  },
}

behaviour "sleep-drift" {
  name = "Drift",
  text = "It moves, then attacks at range 1 for 1 damage. Evade: low.",
  deck = "sleeping-deck",
  supply = 3,
  copies = 0,
  lines = { "move", { range = 1, damage = 1, evade = "low" } },
}

behaviour "deep-sleep" {
  name = "Deep Sleep",
  text = "It regains 1 health.",
  deck = "sleeping-deck",
  supply = 2,
  copies = 0,
  lines = {
    function(boss)
      boss.wounds = math.max(0, boss.wounds - 1)
      say("{} breathes slowly. Health: {}.", boss, boss:dial())
    end,
  },
}

behaviour "drip-stand" {
  name = "Drip Stand",
  text = "It moves, then attacks at range 1 for 2 damage and a push. Evade: low.",
  deck = "waking-deck",
  supply = 3,
  copies = 0,
  lines = { "move", { range = 1, damage = 2, push = true, evade = "low" } },
}

behaviour "night-terror" {
  name = "Night Terror",
  text = "It attacks everyone at range 3 for 1 damage. Evade: middle.",
  deck = "waking-deck",
  supply = 2,
  copies = 0,
  lines = { { range = 3, all = true, damage = 1, evade = "middle" } },
}
