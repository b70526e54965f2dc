-- What stands beside the board, and what a figure's card says.

---@param figure figure
---@return any[]
local function health_row(figure)
  return { "Health", { value = figure.health, max = definition(figure.def).health, ink = "red" } }
end

extend.kind "hero" {
  defaults = {
    facts = function(self)
      return { health_row(self), { "Speed", self.speed }, { "Strike dice", self.dice }, { "Range", self.range } }
    end,
  },
}

extend.kind "boss" {
  defaults = {
    facts = function(self)
      return { health_row(self), { "Speed", self.speed }, { "Facing", self.facing } }
    end,
  },
}

panel "hero-panel" {
  each = party,
  replaces_status = true,
  rows = function(hero)
    return { health_row(hero), { "Actions", hero.actions } }
  end,
}

panel "boss-panel" {
  each = function()
    return all "boss"
  end,
  rows = function(bull)
    local card = bull:has "behaviour"
    return { health_row(bull), { "Facing", bull.facing }, card and { "Next", { card, note = card.text } } }
  end,
}

panel "goal-panel" {
  name = "Goal",
  rows = function()
    return {
      "Fell the Bull before the furnace bursts.",
      { "Round", { value = game.round, max = game.scenario.rounds } },
    }
  end,
}
