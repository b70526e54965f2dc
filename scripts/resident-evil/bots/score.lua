-- How well a scenario stands, in the unit of the hints.
local errands = require "bots/errands"
local worth = require "bots/worth"

---@param character character
---@return number
local function prospects(character)
  local total = worth.HEALTH[character.health] - (character.poisoned and 4 or 0) + worth.inventory(character)
  if character:standing() then
    return total - worth.danger(character)
  end
  return total + (character.escaped and worth.ESCAPE or 0)
end

extend.value "score" {
  base = function()
    if not game.scenario then
      return 0.0
    end
    local tasks, steps = errands.left()
    local work = worth.TASK * #party() * tasks + worth.step() * steps + worth.quarry()
    return list.sum(party(), prospects) + worth.time() - work
  end,
}
