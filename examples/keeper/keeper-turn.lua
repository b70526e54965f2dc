-- The Keeper's turn: draw up to four cards, mark a quarry, and make two plays.

local barrow = require "barrow"

local HAND_SIZE = 4

phase "keeper-turn" {
  each = function()
    return all "overlord"
  end,
  run = function(keeper)
    local hand = find "hand"
    for _ = #hand + 1, HAND_SIZE do
      say("The Keeper draws {}.", find("deck"):draw(hand))
    end
    keeper.quarry = choose(keeper, "Who is your quarry?", party(), { verb = "stalk" })
    say "The Keeper marks a quarry."
    tell(keeper, "Your quarry is the {}.", keeper.quarry)
    keeper.plays = 2
  end,
  actions = true,
  points = "plays",
  done = function(keeper)
    return keeper.plays == 0
  end,
}

action "lay" {
  phase = "keeper-turn",
  label = "Lay {} in {}",
  args = {
    pick("card", function()
      return find("hand"):contents()
    end),
    pick("cell", barrow.vaults),
  },
  can = function(_, _, vault)
    return not vault:has "card", "a vault holds only one card"
  end,
  run = function(_, card, vault)
    card.concealed = true
    place(card, vault)
    say("The Keeper lays {} in the {}.", card, vault.tile)
  end,
}

action "hunt" {
  phase = "keeper-turn",
  label = function(_, monster, hero)
    return text("Send the {} in the {} after the {}", monster, monster.tile, hero)
  end,
  limit = "once per round",
  args = { pick "monster", pick "hero" },
  run = function(_, monster, hero)
    monster.concealed = false
    say("The {} leaves the {} to hunt the {}.", monster, monster.tile, hero)
    emit.wound { target = hero, amount = 1, source = monster }
    place(monster, find "spent")
  end,
}

action "wait" {
  phase = "keeper-turn",
  label = "End the turn",
  cost = 0,
  fallback = true,
  run = function()
    end_phase "keeper-turn"
  end,
}
