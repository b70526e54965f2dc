-- What the choices of this title's narrative cards are worth to a bot. A level of danger costs 1.
local answers = require "resident-evil/bots/answers"

local ADVICE = {
  ["ominous-footsteps"] = { sneak = -3, confront = -2 },
  ["through-the-wall"] = { run = -2, stand = -2.5 },
  ["last-stand"] = { assist = 1, leave = -1 },
  ["open-kennel"] = { shoot = -0.5, leave = -1 },
  ["patrol-car"] = { search = 1, ["walk-on"] = 0 },
  ["nest"] = { destroy = -0.5, leave = -1 },
  ["quarantine-tent"] = { search = -1, ["walk-on"] = 0 },
  ["wounded-mercenary"] = { treat = 0.5, ["walk-on"] = 0 },
  ["burning-house"] = {
    rescue = function(character)
      return character.health - 2.5
    end,
    leave = -1,
  },
  ["leaking-tanker"] = { burn = 0, leave = -1 },
  ["quiet-chapel"] = {
    rest = function(character)
      return 2.5 - character.health
    end,
    ["walk-on"] = 0,
  },
  ["gun-shop"] = { ["break-in"] = 1, ["walk-on"] = 0 },
}

extend.value "narrative_worth" { base = answers.advise(ADVICE) }
