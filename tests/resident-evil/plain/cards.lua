-- Cards and tokens for cases, each of which has only what one rule needs.
local worse = require "resident-evil/escalation"

---@param amount integer
---@return fun(self: entity, character: character)
local function hurt(amount)
  return function(self, character)
    emit.damage { target = character, amount = amount, source = self }
  end
end

item "pebble" { name = "Pebble", supply = 3 }
item "pearl" { name = "Pearl", supply = 1, rare = true }
item "badge" { name = "Badge", takes_slots = 0 }
item "anvil" { name = "Anvil", takes_slots = 2 }
scenario_item "brass-key" { name = "Brass Key" }
special_item "sun" { name = "Sun", tier = 2 }
special_item "moon" { name = "Moon", tier = 1 }
special_item "star" { name = "Star", tier = 1 }
special_item "comet" { name = "Comet", tier = 2 }
recovery "placebo" { name = "Placebo" }
ammunition "powder" { name = "Powder", rounds = 2 }
weapon "torch" { name = "Torch", dice = { "red" }, results = { hit = {}, strong = { damage = 2, push = true } } }

tension "wound" { name = "Wound", colour = "red", run = hurt(1) }
tension "mist" { name = "Mist", colour = "amber", lasts = "own next turn", lies_on = "tile" }
tension "chill" { like = "mist", name = "Chill", lies_on = "drawer" }
tension "omen" { name = "Omen", colour = "amber", marks = { "fang" }, escalates = { [2] = hurt(1), [3] = hurt(2) } }
tension "lull" { name = "Lull", colour = "amber", lasts = "this turn", escalates = { worse.for_a_round } }
tension "moan" { name = "Moan", colour = "amber", escalates = { worse.also "walker" } }
ambush "straggler" { name = "Straggler", colour = "red", brings = "ghoul" }
ambush "mob" { name = "Mob", colour = "red", brings = "walker", count = 2, together = true }
ambush "pincer" { name = "Pincer", colour = "red", brings = "walker", count = 2 }

happening "splinter" { name = "Splinter", run = hurt(1) }
happening "unease" { name = "Unease", lasts = "this scenario" }

narrative "trap" { name = "Trap", run = hurt(1) }
narrative "vow" {
  name = "Vow",
  run = function(self, character)
    place(self, character)
  end,
}
narrative "fork" {
  name = "Fork",
  choices = {
    { id = "crawl", label = "Crawl", run = hurt(1) },
    { id = "climb", label = "Climb", run = hurt(2) },
    {
      id = "unlock",
      label = "Unlock",
      run = hurt(0),
      can = function(_, character)
        return character:has "brass-key" ~= nil
      end,
    },
  },
}

objective "lever" { name = "Lever" }
objective "safe" { name = "Safe", needs = "brass-key", run = hurt(1) }
