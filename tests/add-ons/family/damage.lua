local probes = require "bans/probes"

probes.lessen("damage", "amount")
probes.lessen("heal", "amount")
probes.lessen("attack", "shots")
probes.count "damage"
probes.count "heal"
probes.count "kill"
probes.count "knock_out"

effect "ward" { instead "damage" { limit = "once per round" } }

---@param self effect
---@param e table
local function burst(self, e)
  for _, figure in ipairs(self.cell:contents "figure") do
    emit.damage { target = figure, amount = 9, source = e.target }
  end
end

effect "volatile" {
  text = "As its bearer falls, everyone in the square takes 9.",
  before "kill" { target = "holder", run = burst },
  before "knock_out" { target = "holder", run = burst },
}

effect "brittle" {
  text = "Its bearer dies rather than take damage.",
  before "damage" {
    target = "holder",
    run = function(_, e)
      emit.kill { target = e.target }
    end,
  },
}

effect "discount" { modify "rounds" { add = -20 } }
