-- This title's bosses. Their reference cards are printed, but for their health; so are parts of two behaviour cards.
local turn = require "resident-evil/turn"

extend.value "confined" { base = true }

extend.value "boss_targets" {
  base = function(boss, in_range)
    return (nearest(boss, in_range))
  end,
}

rule "boss-fights" {
  after "enemy_hit" {
    name = "Knocked down",
    when = function(_, e)
      return e.attack.knocks_down and e.target:standing()
    end,
    run = function(_, e)
      say("{} is knocked down.", e.target)
      apply("knocked-down", e.target)
    end,
  },
}

effect "knocked-down" {
  name = "Knocked down",
  icon = "body",
  text = "The bearer has only two actions in their next turn.",
  lasts = "own next turn",
  modify "actions" { of = "holder", max = 2 },
}

---The next character to take a turn on a boss's tile.
---@param boss boss
---@return character?
local function next_foe(boss)
  local foes = boss:foes()
  return list.find(list.join(queue "turn", turn.order()), function(character)
    return list.has(foes, character)
  end)
end

extend.kind "boss" {
  fields = { fallback = { "id:behaviour?", doc = "The card that follows one on which it could not attack." } },
  after "behaviour" {
    name = "Unable to attack",
    boss = "self",
    thwarted = true,
    when = function(self, e)
      return self.fallback and not e.card:is(self.fallback)
    end,
    run = function(self, e)
      self:perform(self.fallback, e.who)
    end,
  },
}

-- The Grave Digger. The box's 9 cards are read as a deck of 8, and From Below.

pile "digger-deck" { name = "Grave Digger's deck", face_down = true, discards = "digger-discards" }
pile "digger-discards" { name = "Grave Digger's discards" }

boss "grave-digger" {
  name = "Grave Digger",
  text = "Burrow: after a behaviour card on which it could not attack, From Below resolves.",
  symbol = "G",
  icon = "snake",
  movement = 0,
  hit_points = 25,
  behaviours = "digger-deck",
  fallback = "from-below",
  stand_in = { "hit_points" },
}

---@param boss boss
local function surface(boss)
  local prey = next_foe(boss)
  if prey then
    emit.shove { boss = boss, to = prey.cell }
  end
end

behaviour "from-below" {
  name = "From Below",
  text = "It surfaces under the next character to act on its tile, pushes everyone there, "
    .. "and attacks at range 1 for 1 damage. Evade: low.",
  deck = "digger-deck",
  set_aside = true,
  lines = { surface, { range = 1, damage = 1, evade = "low" } },
  stand_in = { "lines" },
}

behaviour "mandibles" {
  name = "Mandibles",
  text = "It attacks at range 1 for 2 damage. Evade: middle.",
  deck = "digger-deck",
  supply = 2,
  lines = { { range = 1, damage = 2, evade = "middle" } },
  stand_in = true,
}

behaviour "thrash" {
  name = "Thrash",
  text = "It attacks everyone at range 2 for 1 damage and a push. Evade: middle.",
  deck = "digger-deck",
  supply = 2,
  lines = { { range = 2, all = true, damage = 1, push = true, evade = "middle" } },
  stand_in = true,
}

behaviour "acid-spit" {
  name = "Acid Spit",
  text = "It attacks at range 3 for 2 damage. Evade: middle.",
  deck = "digger-deck",
  supply = 2,
  lines = { { range = 3, damage = 2, evade = "middle" } },
  stand_in = true,
}

behaviour "tremor" {
  name = "Tremor",
  text = "It attacks everyone at range 4. Whoever is hit has only two actions next turn. Evade: middle.",
  deck = "digger-deck",
  lines = { { range = 4, all = true, knocks_down = true, evade = "middle" } },
  stand_in = true,
}

behaviour "swallow" {
  name = "Swallow",
  text = "It attacks at range 1, and a hit knocks out. Evade: low.",
  deck = "digger-deck",
  lines = { { range = 1, effect = "unconscious", evade = "low" } },
  stand_in = true,
}

-- Nemesis Stage Two. The box's 9 cards are read as a deck of 8, and Charge.

pile "nemesis-deck" { name = "Nemesis's deck", face_down = true, discards = "nemesis-discards" }
pile "nemesis-discards" { name = "Nemesis's discards" }

boss "nemesis-stage-two" {
  name = "Nemesis Stage Two",
  text = "Vengeance: when one attack deals him 3 or more, Charge resolves. "
    .. "Deadly Pursuit: so it does after a behaviour card on which he could not attack.",
  symbol = "N",
  icon = "tentacle",
  movement = 2,
  hit_points = 45,
  behaviours = "nemesis-deck",
  fallback = "nemesis-charge",
  stand_in = { "hit_points", "text" },
  after "damage" {
    name = "Vengeance",
    target = "self",
    source = "weapon",
    when = function(_, e)
      return e.amount >= 3
    end,
    run = function(self)
      self:perform("nemesis-charge", active())
    end,
  },
}

behaviour "nemesis-charge" {
  name = "Charge",
  text = "He moves, then attacks at range 1 for 2 damage and a push. Evade: middle.",
  deck = "nemesis-deck",
  set_aside = true,
  lines = { "move", { range = 1, damage = 2, push = true, evade = "middle" } },
  stand_in = { "lines" },
}

---@param boss boss
local function head_off(boss)
  local prey = next_foe(boss)
  if prey then
    emit.boss_move { boss = boss, prey = prey }
  end
end

behaviour "knockdown" {
  name = "Knockdown",
  text = "He moves towards the next character to act on his tile, then attacks at range 1 for 1 damage. "
    .. "Whoever is hit has only two actions next turn. Evade: middle.",
  deck = "nemesis-deck",
  supply = 2,
  lines = { head_off, { range = 1, damage = 1, knocks_down = true, evade = "middle" } },
  stand_in = { "lines" },
}

behaviour "tentacle-whip" {
  name = "Tentacle Whip",
  text = "He attacks everyone at range 2 for 1 damage. Evade: middle.",
  deck = "nemesis-deck",
  supply = 2,
  lines = { { range = 2, all = true, damage = 1, evade = "middle" } },
  stand_in = true,
}

behaviour "haymaker" {
  name = "Haymaker",
  text = "He moves, then attacks at range 1 for 2 damage and a push. Evade: middle.",
  deck = "nemesis-deck",
  supply = 2,
  lines = { "move", { range = 1, damage = 2, push = true, evade = "middle" } },
  stand_in = true,
}

behaviour "rocket" {
  name = "Rocket",
  text = "A fire breaks out in the active character's square. He attacks at range 5 for 2 damage. Evade: low.",
  deck = "nemesis-deck",
  lines = {
    function(_, character)
      emit.ignite { at = character.cell }
    end,
    { range = 5, damage = 2, evade = "low" },
  },
  stand_in = true,
}

behaviour "skewer" {
  name = "Skewer",
  text = "He attacks at range 1, and a hit knocks out. Evade: low.",
  deck = "nemesis-deck",
  lines = { { range = 1, effect = "unconscious", evade = "low" } },
  stand_in = true,
}
