-- What the printed set-up sheet says besides the map, the pieces and the decks.
local goals = require "goals"
local phrases = require "phrases"
local tables = require "encounter-tables"

panel "goal-sheet" {
  name = "Goal and starting items",
  for_set_up = true,
  rows = function()
    local scenario = game.scenario
    return {
      phrases.listed("To win", goals.remaining()),
      phrases.listed("Each has", list.map(scenario.equipment, phrases.named)),
      phrases.listed("Share out", list.map(scenario.extras, phrases.named)),
      scenario.min_party > 1 and { "Characters", text("{} or more", scenario.min_party) },
    }
  end,
}

for _, colour in ipairs(tables.COLOURS) do
  panel(colour .. "-encounters-sheet") {
    name = phrases.capitalised(colour) .. " encounters",
    for_set_up = true,
    rows = function()
      return phrases.encounters(colour)
    end,
  }
end
