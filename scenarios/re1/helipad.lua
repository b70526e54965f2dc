-- Special rules: which of the Tyrant's cards are used.

local CARDS = { "tyrant", "tyrant-roused", "tyrant-unbound" }

rule "the-last-fight" {
  before "set_up" {
    name = "The card for the tier",
    run = function()
      local square = find("tyrant").cell
      destroy(find "tyrant")
      create(CARDS[value.danger_band(game)], square)
    end,
  },

  after "damage" {
    name = "The second set",
    target = "tyrant",
    when = function(_, e)
      local tyrant = e.target --[[@as boss]]
      return tyrant.in_play
        and tyrant.behaviours == "tyrant-deck-1"
        and 2 * tyrant:health_left() <= value.boss_health(tyrant)
    end,
    run = function(_, e)
      say("{} roars, and its claw grows.", e.target);
      (e.target --[[@as boss]]):use_deck "tyrant-deck-2"
    end,
  },
}
