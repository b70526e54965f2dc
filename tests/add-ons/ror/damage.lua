local probes = require "bans/probes"

probes.lessen("damage", "amount")
probes.lessen("hit", "amount")
probes.lessen("heal", "amount")
probes.lessen("weather", "amount")
probes.lessen("gain_gold", "amount")
probes.lessen("gain_armor", "amount")
probes.count "damage"
probes.count "hit"
probes.count "heal"
probes.count "kill"
probes.count "death"

effect "ward" { instead "damage" { limit = "once per round" } }

effect "volatile" {
  text = "As its bearer falls, all its like in the location take 20.",
  before "kill" {
    target = "holder",
    run = function(self)
      for _, monster in ipairs(self.cell:contents "monster") do
        emit.hit { target = monster, amount = 20 }
      end
    end,
  },
  before "death" {
    target = "holder",
    run = function(self)
      for _, survivor in ipairs(self.cell:contents "survivor") do
        emit.damage { target = survivor, amount = 20, source = self }
      end
    end,
  },
}

common "plating" {
  category = "utility",
  copies = 0,
  before "damage" {
    target = "holder",
    run = function(_, e)
      e.amount = e.amount - 1
    end,
  },
}

common "old-charm" {
  name = "Old Charm",
  text = "Flip: gain 2 gold.",
  category = "utility",
  copies = 0,
  after "heal"(require("ror/items").flips {
    target = "holder",
    hint = function()
      return -1
    end,
    about = function(e)
      return text("{} feels better.", e.target)
    end,
    run = function(owner)
      emit.gain_gold { who = owner, amount = 2 }
    end,
  }),
}

effect "feeble" {
  modify "damage" { add = -9 },
  modify "attack_damage" { add = -9 },
  modify "range" { add = -9 },
  modify "movement" { add = -9 },
  modify "toughness" { add = -9 },
  modify "max_health" { add = -9 },
  modify "speed" { add = -9 },
}
