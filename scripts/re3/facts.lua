-- What this title adds to the cards that players point at.
local rows = require "resident-evil/card-rows"

extend.kind "weapon" {
  defaults = {
    facts = function(self)
      return rows.weapon(self, "burst")
    end,
  },
}

extend.kind "explosive" {
  defaults = {
    facts = function(self)
      return { { "Damage in its square", self.blast }, { "Damage in adjacent squares", self.splash } }
    end,
  },
}

extend.kind "progression" {
  defaults = {
    facts = function(self)
      return { { "Step on it", text("{} is put on the campaign map", definition(self.leads_to).name) } }
    end,
  },
}
