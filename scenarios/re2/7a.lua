-- Special rule: taking the Vaccine wakes the dead.
local corpses = require "resident-evil/corpses"

pile "cold-shelf" { name = "cold store" }

item_token "cold-store" { name = "Cold store", symbol = "v", icon = "ice", draws = "cold-shelf", stand_in = true }

rule "broken-seals" {
  after "action:search" {
    target = "cold-store",
    run = function()
      say "The seals break, and gas hisses from every vent."
      for _, corpse in ipairs(all "corpse") do
        corpse.becomes = "modified-zombie"
      end
      corpses.raise(all "corpse")
    end,
  },
}
