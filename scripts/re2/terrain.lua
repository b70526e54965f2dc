-- This title's side of the rules for terrain.

remains "corpse" {
  name = "Corpse",
  text = "After an action that ends here, the encounter die's symbol turns every corpse in the square into a Zombie.",
  becomes = "zombie",
  supply = 10,
  stand_in = { "size" },
  -- The last corpse in a square rolls for them all. What costs nothing, such as dropping a card, is no action.
  after "action" {
    name = "Disturbed",
    when = function(self, e)
      local corpses = e.actor.at == self.at and self.at:contents "corpse"
      return corpses and corpses[#corpses] == self and e.cost > 0 and e.actor:standing()
    end,
    run = function(self, e)
      emit.disturb { who = e.actor, corpses = self.at:contents "corpse" }
    end,
  },
}
