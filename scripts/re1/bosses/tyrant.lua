-- The T-002 Tyrant: three reference cards and two sets of behaviour cards, of which the book shows only Impale.
-- A brief picks the card by its id, and the set with `behaviours`.
local stride = require("bosses/moves").stride

pile "tyrant-deck-1" { name = "Tyrant's first deck", face_down = true, discards = "tyrant-discards-1" }
pile "tyrant-discards-1" { name = "Tyrant's first discards" }
pile "tyrant-deck-2" { name = "Tyrant's second deck", face_down = true, discards = "tyrant-discards-2" }
pile "tyrant-discards-2" { name = "Tyrant's second discards" }

boss "tyrant" {
  name = "T-002 Tyrant",
  text = "Just out of its tank.",
  symbol = "Y",
  icon = "brute",
  movement = 2,
  hit_points = 24,
  behaviours = "tyrant-deck-1",
  later_decks = { "tyrant-deck-2" },
  stand_in = true,
}

boss "tyrant-roused" { like = "tyrant", text = "Wide awake.", hit_points = 27 }

boss "tyrant-unbound" {
  like = "tyrant",
  text = "Tireless: after a card on which it could not attack, it moves 1.",
  hit_points = 30,
  after "behaviour" {
    name = "Tireless",
    boss = "self",
    thwarted = true,
    run = function(self, e)
      stride(1)(self, e.who)
    end,
  },
}

---Declares an invented card, of which a set has two.
---@param set integer
---@param id string
---@param name string
---@param words string
---@param lines table
local function card(set, id, name, words, lines)
  behaviour(id) { name = name, text = words, deck = "tyrant-deck-" .. set, supply = 2, lines = lines, stand_in = true }
end

card(1, "stalk", "Stalk", "It moves 3.", { stride(3) })
card(1, "backhand", "Backhand", "It moves 1, then attacks at range 1 for 1 damage and a push. Evade: middle.", {
  stride(1),
  { range = 1, damage = 1, push = true, evade = "middle" },
})
card(1, "claw-thrust", "Claw Thrust", "It moves 2, then attacks at range 1 for 2 damage. Evade: middle.", {
  stride(2),
  { range = 1, damage = 2, evade = "middle" },
})
card(1, "wide-arc", "Wide Arc", "It sweeps at range 2 for 1 damage. Evade: middle.", {
  { range = 2, all = true, damage = 1, evade = "middle" },
})
card(1, "hurled-debris", "Hurled Debris", "It attacks at range 5 for 1 damage. Evade: middle.", {
  { range = 5, damage = 1, evade = "middle" },
})

card(2, "rush", "Rush", "It moves 4, then attacks at range 1 for 2 damage. Evade: middle.", {
  stride(4),
  { range = 1, damage = 2, evade = "middle" },
})
card(2, "double-slash", "Double Slash", "It moves 2, then attacks twice at range 1 for 1 damage. Evade: middle.", {
  stride(2),
  { range = 1, damage = 1, evade = "middle" },
  { range = 1, damage = 1, evade = "middle" },
})
card(2, "ground-slam", "Ground Slam", "It sweeps at range 3 for 1 damage and a push. Evade: middle.", {
  { range = 3, all = true, damage = 1, push = true, evade = "middle" },
})
card(2, "seize", "Seize", "It moves 2, then attacks at range 1. Whoever is hit takes the Death Grip. Evade: middle.", {
  stride(2),
  { range = 1, grips = true, evade = "middle" },
})

effect "death-grip" {
  name = "Death Grip",
  icon = "fist",
  text = "Impale strikes whoever has this token.",
  stand_in = { "text" },
}

rule "death-grip" {
  after "enemy_hit" {
    when = function(_, e)
      return e.attack.grips and e.target:standing()
    end,
    run = function(_, e)
      place(all("death-grip")[1] or create "death-grip", e.target)
      say("{} has the Death Grip token.", e.target)
    end,
  },
  modify "note" {
    of = "character",
    when = function(_, character)
      return character:has "death-grip"
    end,
    set = "Death Grip",
  },
}

---@param boss boss
---@param character character
local function impale(boss, character)
  local token = all("death-grip")[1]
  if token then
    local victim = token.at --[[@as character]]
    destroy(token)
    emit.outright { target = victim, source = boss, effect = "unconscious" }
  else
    say "Nobody has the token, so another card is drawn."
    boss:behave(character)
  end
end

behaviour "impale" {
  name = "Impale",
  text = "Whoever has the Death Grip token is knocked out, and discards it. If nobody has, another card is drawn.",
  deck = "tyrant-deck-2",
  supply = 2,
  lines = { impale },
  stand_in = { "deck", "lines" },
}
