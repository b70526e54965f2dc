-- What the choices of this title's narrative cards are worth to a bot.
local answers = require "resident-evil/bots/answers"

---@param cards integer
---@return fun(character: character): number
local function grab(cards)
  return function(character)
    return cards < character.health - 1 and cards <= character:free_slots() and cards or -1
  end
end

local ADVICE = {
  ["dangerous-puzzle"] = { ["take-1"] = grab(1), ["take-2"] = grab(2), ["take-3"] = grab(3), leave = 0 },
  ["kerosene-container"] = { fill = -1, leave = 0 },
  ["muffled-shouts"] = { rescue = 1, leave = -1 },
  ["pile-of-bodies"] = { burn = 1, leave = -1 },
  ["sinking-ceiling"] = {
    dash = function(character)
      return math.min(character.health - 3.5, character:free_slots() - 1.5)
    end,
    leave = 0,
  },
  ["herb-planter"] = {
    pick = function(character)
      return 3.5 - character.health
    end,
    leave = 0,
  },
  ["broken-shutter"] = { fix = 0, leave = -1 },
  ["field-radio"] = { call = 0.5, talk = 0 },
}

extend.value "narrative_worth" { base = answers.advise(ADVICE) }
