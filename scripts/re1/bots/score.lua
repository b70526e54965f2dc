-- What this title adds to the family's `score`.
local worth = require "resident-evil/bots/worth"

-- Laying a card moves the frontier further off, which would look like a loss. How many are left is no secret.
extend.rule "mansion-errands" {
  modify "score" {
    name = "Cards to lay",
    add = function()
      local cards = list.map(all "tile", function(tile)
        return tile.hidden and tile.card or nil
      end)
      return -worth.TASK * #list.unique(cards)
    end,
  },
}
