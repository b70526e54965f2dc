-- What this title adds to the cards that players point at.
local phrases = require "resident-evil/phrases"
local rows = require "resident-evil/card-rows"

extend.kind "character" {
  defaults = {
    facts = function(self)
      return list.join(rows.character(self), {
        { "Kerosene", value = self.kerosene, max = value.kerosene_limit(self), icon = "fuel" },
        self.exhausted and { "Exhausted", "Does not heal when this scenario ends" },
      })
    end,
  },
}

extend.kind "support" {
  defaults = {
    facts = function(self)
      return {
        phrases.health("Health", self.health),
        self.exhausted and { "Exhausted", "Does not heal when this scenario ends" },
        "Stays in the reserve, and goes on missions.",
      }
    end,
  },
}

extend.kind "weapon" {
  defaults = {
    facts = function(self)
      return list.join(
        rows.weapon(self, "area"),
        { self.decapitates and { "Decapitation", "Its kills leave no corpse" } }
      )
    end,
  },
}

extend.kind "tile" {
  defaults = {
    facts = function(self)
      return list.join(rows.tile(self), { self:unexplored() and { "Encounter cards", value.encounter_cards(self) } })
    end,
  },
}

extend.kind "shaft" {
  defaults = {
    facts = function(self)
      return { { "Elevator", self.elevator and "Here" or "Elsewhere, so nobody can enter" } }
    end,
  },
}

extend.kind "threshold" {
  defaults = {
    facts = function()
      return { "Going on from here lays out the next part of the map." }
    end,
  },
}

extend.kind "crest" {
  defaults = {
    facts = function(self)
      return {
        "An action in its square heaves it 1 square towards its pit.",
        self.pit and { "Pit", self.pit } or false,
      }
    end,
  },
}

extend.kind "puzzle" {
  defaults = {
    facts = function(self)
      return {
        phrases.listed("On the track", find("puzzle-track"):contents()),
        self.reward and { "Reward", phrases.named(self.reward) } or false,
      }
    end,
  },
}

extend.kind "puzzle_card" {
  defaults = {
    facts = function()
      return { "One of the four cards of a puzzle." }
    end,
  },
}

extend.kind "encounter_card" {
  defaults = {
    facts = function(self)
      return { phrases.listed("Mission symbols", self.symbols) }
    end,
  },
}

extend.kind "mission" {
  defaults = {
    facts = function(self)
      return {
        self.draws > 0 and { "Encounter cards", self.up_to and text("Up to {}", self.draws) or self.draws },
        self.agent and { "Assigned", self.agent } or false,
      }
    end,
  },
}
