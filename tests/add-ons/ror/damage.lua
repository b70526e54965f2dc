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
