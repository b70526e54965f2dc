-- This title's side of the rules for terrain and set-up.

remains "corpse" {
  name = "Corpse",
  text = "After an action that ends here, the encounter die's symbol turns every corpse in the square into a Zombie.",
  becomes = "zombie",
  supply = 10,
  stand_in = { "size" },
  -- The first corpse in a square rolls for them all. What costs nothing, such as dropping a card, is no action.
  after "action" {
    name = "Disturbed",
    when = function(self, e)
      return e.actor.at == self.at and e.cost > 0 and self.at:has "corpse" == self and e.actor:standing()
    end,
    run = function(self, e)
      emit.disturb { who = e.actor, corpses = self.at:contents "corpse" }
    end,
  },
}

rule "reach-needs-sight" {
  modify "within_reach" {
    when = function(_, character, other)
      return not sees(character, other)
    end,
    set = false,
  },
}

rule "priority-items" {
  -- Of an odd number of other cards, the top half takes the spare one.
  after "shuffle_items" {
    name = "Into the bottom half",
    run = function(_, e)
      local buried = list.filter(e.deck:contents(), function(card)
        return list.index(game.scenario.priority, card.def)
      end)
      for _, card in ipairs(buried) do
        place(card, e.deck, "bottom")
      end
      if #buried > 0 then
        e.deck:shuffle((#e.deck - #buried + 1) // 2 + 1, #e.deck)
      end
    end,
  },
}
