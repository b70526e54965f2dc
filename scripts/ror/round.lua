-- The order of play. The action row lists who has a card in it: survivors, monster types, the boss, the Level Up token.
local drones = require "drones"
local status = require "status"

ruleset "ror" {
  seats = "survivor",
  party = { "commando", "huntress" },
  min_party = 1,
  max_party = 4,
  -- A drone's shield comes before a survivor's own defences.
  owners = { "drone", "survivor", "skill", "item", "location", "rule" },
  status = status,
}

option "quick" { doc = "Never ask whether to use an item with no flip icon, or which of several like pieces is meant." }

extend.kind "game" {
  fields = {
    round = 0,
    marked = { "entity?", doc = "Whose card has the active action marker." },
    row = { "entity[]", default = {}, doc = "Whose cards are in the action row, from the left." },
  },
}

phase "game" { parts = { "run" } }
phase "run" { repeats = true, parts = { "set-up", "stage", "rewards" } }
phase "stage" { parts = { "round" } }

phase "round" {
  repeats = true,
  run = function()
    game.round, game.row = game.round + 1, {}
    tally("rounds", 1)
    say("Round {}.", game.round)
  end,
  parts = { "planning", "action-row", "weather", "end-of-round" },
}

phase "action-row" { parts = { "turn" } }

phase "turn" {
  each = function()
    return game.row
  end,
  run = function(entry)
    game.marked = entry
    drones.agree_order(entry)
  end,
  parts = { "drone-action", "actions", "activation", "level-up" },
}

phase "end-of-round" { parts = { "discard", "check-teleporter" } }

phase "discard" {
  run = function()
    for _, entry in ipairs(game.row) do
      if not entry:is "level_token" then
        entry:put_card_away()
      end
    end
  end,
}
