-- The Legendary deck.
local attacks = require "attacks"
local items = require "items"
local survivors = require "survivors"
local FLIP = items.FLIP

legendary "brilliant-behemoth" {
  name = "Brilliant Behemoth",
  text = "After each of your attacks, deal 2 damage to everything in the target's location.",
  icon = "bomb",
  category = "damage",
  stand_in = true,
  after "attack" {
    who = "holder",
    run = function(self, e)
      local foes = occupants(e.at, "foe")
      if items.is_wanted(self, attacks.would_kill(foes, 2)) then
        attacks.strike_all(self.at, self, foes, 2)
      end
    end,
  },
}

legendary "tesla-coil" {
  name = "Tesla Coil",
  text = "As each monster type's or boss's card is reached, deal your damage to a monster within 1.",
  icon = "lightning",
  category = "damage",
  stand_in = true,
  after "start of activation" {
    run = function(self)
      local foes = attacks.within(self, 1)
      if items.is_wanted(self, attacks.would_kill(foes, value.damage(self.at))) then
        attacks.strike_one(self.at, self, foes)
      end
    end,
  },
}

legendary "dios-best-friend" {
  name = "Dio's Best Friend",
  text = "When you would die, discard this and heal to your maximum instead.",
  icon = "heart",
  category = "healing",
  stand_in = true,
  -- With others alive, its owner may prefer to be a drone, and keep it for the next stage.
  before "death" {
    target = "holder",
    run = function(self, e)
      local other = list.find(survivors.living(), function(survivor)
        return survivor ~= e.target and not dying(survivor)
      end)
      self.dormant = not items.is_wanted(self, other)
    end,
  },
  instead "death" {
    target = "holder",
    when = function(self)
      return not self.dormant
    end,
    run = function(self, e)
      self:discard()
      e.target.health = value.max_health(e.target)
      say("{} brings {} back, with {} health.", self, e.target, e.target.health)
    end,
  },
}

legendary "rejuvenation-rack" {
  name = "Rejuvenation Rack",
  text = "You heal twice as much.",
  icon = "herb",
  category = "healing",
  stand_in = true,
  before "heal" {
    target = "holder",
    priority = "just-behind",
    run = function(_, e)
      e.amount = 2 * e.amount
    end,
  },
}

legendary "hardlight-afterburner" {
  name = "Hardlight Afterburner",
  text = "Each of your cards has one more Move/Attack.",
  icon = "rocket",
  category = "utility",
  stand_in = true,
  modify "icons" {
    of = "holder",
    set = function(_, _, card)
      return list.join(card.icons, { "move/attack" })
    end,
  },
}

legendary "storm-anchor" {
  name = "Storm Anchor",
  text = "Flip when the weather would rise: it does not.",
  icon = "storm",
  category = "utility",
  stand_in = true,
  before "weather" {
    cost = FLIP,
    when = function(_, e)
      return e.amount > 0
    end,
    may = function(self, e)
      return text("The weather would rise by {}. {}", e.amount, FLIP.may(self))
    end,
    run = function(_, e)
      e.cancelled = true
    end,
  },
}

-- Locked at first

legendary "ceremonial-dagger" {
  name = "Ceremonial Dagger",
  text = "Once a turn, when anyone kills a monster, deal your damage to a monster within 2 of it.",
  icon = "knife",
  category = "damage",
  stand_in = true,
  items.wakes_each_turn(),
  after "kill" {
    when = function(self, e)
      return not self.dormant and #attacks.within(e.at, 2) > 0
    end,
    run = function(self, e)
      if items.is_wanted(self, true) then
        self.dormant = true
        attacks.strike_one(self.at, self, attacks.within(e.at, 2))
      end
    end,
  },
}
