local probes = require "bans/probes"

probes.lessen("damage", "amount")
probes.lessen("heal", "amount")
probes.lessen("pay", "amount")
probes.lessen("reload", "cubes")
probes.lessen("douse", "amount")
probes.lessen("boost", "amount")
probes.lessen("gain_xp", "amount")
probes.count "damage"
probes.count "heal"
probes.count "kill"
probes.count "eliminate"
probes.count "douse"

effect "ward" { instead "damage" { limit = "once per round" } }

effect "volatile" {
  text = "As its bearer falls, all its like in the room take a hit, or 9 damage.",
  before "kill" {
    target = "holder",
    run = function(self)
      for _, monster in ipairs(self.cell:contents "monster") do
        emit.hit { target = monster, how = "blast" }
      end
    end,
  },
  before "eliminate" {
    target = "holder",
    run = function(self)
      for _, survivor in ipairs(self.cell:contents "survivor") do
        emit.damage { target = survivor, amount = 9 }
      end
    end,
  },
}

effect "second-life" { instead "kill" { target = "holder", limit = "once per game" } }

effect "reprieve" { instead "eliminate" { target = "holder", limit = "once per game" } }
