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
  ["keepers-diary"] = {
    read = function(character)
      return game.campaign and character.health - 2.5 or -1
    end,
    leave = 0,
  },
  ["combination-safe"] = {
    crack = function(character)
      return #find "tension-deck" > 30 and character:free_slots() - 1.5 or -1
    end,
    pry = -1,
    leave = 0,
  },
  ["trail-of-blood"] = {
    tend = function()
      return game.campaign and 1 or -1
    end,
    leave = 0,
  },
  ["reloading-bench"] = {
    work = function(character)
      return #character:contents "weapon" - 2.5
    end,
    leave = 0,
  },
  adders = { burn = 1, dash = 0 },
  ["servants-bell"] = {
    pull = function()
      return #all "zombie" - 4.5
    end,
    leave = 0,
  },
  ["reddening-skin"] = {
    burn = 1,
    face = 0,
    leave = function()
      return game.campaign and -1 or 0.5
    end,
  },
  ["bolted-room"] = {
    rest = function(character)
      return (game.campaign and 2.5 or 4.5) - character.health
    end,
    leave = 0,
  },
  ["mounted-shotgun"] = {
    lift = function(character)
      return math.min(character.health - 4.5, character:free_slots() - 0.5)
    end,
    leave = 0,
  },
}

extend.value "narrative_worth" { base = answers.advise(ADVICE) }
