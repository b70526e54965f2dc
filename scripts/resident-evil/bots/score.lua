-- How well a scenario stands, in steps towards the goal, which is the unit of the hints too.
local errands = require "bots/errands"
local worth = require "bots/worth"

local function prospects(character)
  local total = worth.HEALTH[character.health] - (character.poisoned and 4 or 0) + worth.inventory(character)
  if not character.cell then
    return total + (character.escaped and worth.ESCAPE or 0)
  end
  return total - worth.STEP * errands.journey(character) - (character.health > 0 and worth.danger(character) or 0)
end

extend.value "score" {
  base = function()
    if not game.scenario then
      return 0.0
    end
    local work = worth.TASK * #party() * errands.tasks_left() + worth.quarry()
    return list.sum(party(), prospects) + worth.time() - work
  end,
}
