-- The order of play: each character in turn acts, enemies react, and tension rises.
local answers = require "bots/answers"
local reactions = require "reactions"
local status = require "status"

ruleset "resident-evil" {
  seats = "character",
  min_party = 1,
  max_party = 4,
  owners = { "character", "item", "enemy", "tension", "rule" },
  status = status,
}

phase "game" { parts = { "scenario" } }
phase "scenario" {
  run = function()
    emit.set_up {}
  end,
  parts = { "round" },
}
phase "round" { repeats = true, parts = { "turn" } }

extend.kind "game" {
  fields = { first_player = { "character?", doc = "Who has the first turn of each round of a campaign's scenario." } },
}

---The party in the order of a round's turns.
---@return character[]
local function turn_order()
  local seats = party()
  local first = game.first_player and list.index(seats, game.first_player) or 1
  return first == 1 and seats or list.join(list.slice(seats, first), list.slice(seats, 1, first - 1))
end

-- The order of the party says who begins a game, so only a campaign's later scenarios have to ask.
rule "who-goes-first" {
  after "set_up" {
    priority = "just-behind",
    when = function()
      return game.campaign and not game.quick
    end,
    run = function()
      local candidates = game.first_player and party() or { party()[1] }
      game.first_player =
        choose("team", "Who goes first?", candidates, { verb = "first", hint = answers.who_goes_first })
    end,
  },
}

phase "turn" {
  each = turn_order,
  when = function(character)
    return character:standing()
  end,
  run = function(character)
    say("{}'s turn.", character)
  end,
  parts = { "actions", "reactions", "tension" },
}

value "actions" { doc = "How many actions a character has in a turn.", base = 4, min = 0 }

phase "actions" {
  run = function(character)
    character.actions = value.actions(character)
  end,
  actions = true,
  points = "actions",
  done = function(character)
    return character.actions <= 0
  end,
  prompt = function(character)
    return text(character.actions == 1 and "{} action left" or "{} actions left", character.actions)
  end,
}

rule "lapsed-actions" {
  instead "action" {
    name = "Felled before acting",
    priority = "before-replacements",
    quiet = true,
    when = function(_, e)
      return e.cost > 0 and e.actor.health == 0
    end,
  },
}

phase "reactions" {
  run = function(character)
    reactions.queue(character:stirs())
  end,
}

phase "tension" {
  run = function(character)
    emit.tension_rises { who = character }
  end,
}

value "misses_turn" { doc = "Whether a character will miss their next turn.", base = false }

extend.kind "character" {
  methods = {
    ---Who takes the turn after this character's present one. It may be the same character.
    ---@param self character
    ---@return character
    next = function(self)
      return list.find(list.join(queue "turn", turn_order()), function(other)
        return other:standing() and not value.misses_turn(other)
      end) or self
    end,
  },
}

return { order = turn_order }
