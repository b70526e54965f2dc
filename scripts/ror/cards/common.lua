-- The Common deck.
local attacks = require "attacks"
local items = require "items"
local row = require "row"
local survivors = require "survivors"
local FLIP = items.FLIP

rarity_upgrade "uncommon-upgrade" {
  name = "Rarity upgrade",
  rarity = "common",
  deck = "common-deck",
  copies = 3,
  stand_in = { "copies" },
}

-- Damage

common "crowbar" {
  name = "Crowbar",
  text = "+1 damage on your attacks against a monster that is not yet damaged.",
  icon = "wrench",
  category = "damage",
  copies = 2,
  stand_in = true,
  modify "attack_damage" {
    of = "holder",
    add = 1,
    when = function(_, _, attack)
      return attack.target.wounds == 0
    end,
  },
}

common "lens-makers-glasses" {
  name = "Lens-Maker's Glasses",
  text = "Flip as you attack: the attack deals double.",
  icon = "eye",
  category = "damage",
  copies = 2,
  stand_in = true,
  before "attack" {
    who = "holder",
    -- It doubles what other items add, which is the order that its owner would choose.
    priority = "just-behind",
    cost = FLIP,
    when = function(_, e)
      return attacks.could_use_more(e)
    end,
    run = function(_, e)
      e.amount = 2 * e.amount
    end,
  },
}

common "soldiers-syringe" {
  name = "Soldier's Syringe",
  text = "As the row is revealed, your card may be one speed faster.",
  icon = "syringe",
  category = "damage",
  stand_in = true,
  modify "speed" {
    of = "holder",
    add = 1,
    when = function(self)
      return not self.dormant
    end,
  },
  before "order_row" {
    when = function(self)
      return self.at.card ~= nil
    end,
    run = function(self)
      self.dormant = true
      local own = value.speed(self.at)
      local would_overtake = self.at.card.speed ~= "fast"
        and list.find(game.row, function(entry)
          return entry ~= self.at and value.speed(entry) == own
        end)
      self.dormant = not items.is_wanted(self, would_overtake)
    end,
  },
}

common "armor-piercing-rounds" {
  name = "Armor-Piercing Rounds",
  text = "+1 damage on your attacks against a boss.",
  icon = "bullets",
  category = "damage",
  copies = 2,
  stand_in = true,
  modify "attack_damage" {
    of = "holder",
    add = 1,
    when = function(_, _, attack)
      return attack.target:is "boss"
    end,
  },
}

common "gasoline" {
  name = "Gasoline",
  text = "Flip when you kill: deal 2 damage to everything else in that location.",
  icon = "fuel",
  category = "damage",
  stand_in = true,
  after "kill" {
    by = "holder",
    cost = FLIP,
    when = function(self, e)
      return #attacks.strikable(self.at, self, occupants(e.at, "foe"), 2) > 0
    end,
    run = function(self, e)
      attacks.strike_all(self.owner, self, occupants(e.at, "foe"), 2)
    end,
  },
}

common "sticky-bomb" {
  name = "Sticky Bomb",
  text = "Flip when someone else attacks a monster within 1 of you: deal your damage to it.",
  icon = "bomb",
  category = "damage",
  copies = 2,
  stand_in = true,
  after "attack" {
    cost = FLIP,
    when = function(self, e)
      return e.who ~= self.at and #attacks.strikable(self.at, self, { e.target }) > 0 and within(self, e.target, 1)
    end,
    run = function(self, e)
      attacks.strike_all(self.owner, self, { e.target })
    end,
  },
}

-- Healing

common "bustling-fungus" {
  name = "Bustling Fungus",
  text = "At the end of your turn, if you did not move, every survivor in your location heals 1.",
  icon = "mushroom",
  category = "healing",
  stand_in = true,
  after "end of actions" {
    actor = "holder",
    when = function(self)
      return not self.at.moved
    end,
    run = function(self)
      for _, survivor in ipairs(survivors.within(self, 0)) do
        emit.heal { target = survivor, source = self }
      end
    end,
  },
}

common "medkit" {
  name = "Medkit",
  text = "Flip when you lose health to damage and live: heal 1.",
  icon = "medkit",
  category = "healing",
  copies = 2,
  stand_in = true,
  after "damage" {
    target = "holder",
    cost = FLIP,
    when = function(self, e)
      return survivors.hurt_but_alive(e) and can.heal { target = self.at, source = self }
    end,
    run = function(self)
      emit.heal { target = self.owner, source = self }
    end,
  },
}

common "monster-tooth" {
  name = "Monster Tooth",
  text = "Flip when anyone kills a monster within 1 of you: heal 1.",
  icon = "fang",
  category = "healing",
  copies = 2,
  stand_in = true,
  after "kill" {
    cost = FLIP,
    when = function(self, e)
      return within(self, e.at, 1) and can.heal { target = self.at, source = self }
    end,
    run = function(self)
      emit.heal { target = self.owner, source = self }
    end,
  },
}

common "cautious-slug" {
  name = "Cautious Slug",
  text = "On a reset, if no monster is in your location, heal 2.",
  icon = "bug",
  category = "healing",
  stand_in = true,
  after "reset" {
    when = function(self)
      return #occupants(self, "foe") == 0
    end,
    run = function(self)
      emit.heal { target = self.at, amount = 2, source = self }
    end,
  },
}

common "bison-steak" {
  name = "Bison Steak",
  text = "+2 maximum health. Heal 2 as you gain it.",
  icon = "heart",
  category = "healing",
  stand_in = true,
  modify "max_health" { of = "holder", add = 2 },
  after "gain" {
    item = "self",
    run = function(self)
      emit.heal { target = self.at, amount = 2, source = self }
    end,
  },
}

-- Utility

common "tougher-times" {
  name = "Tougher Times",
  text = "Flip when you would take damage: prevent it.",
  icon = "shield",
  category = "utility",
  copies = 2,
  stand_in = true,
  before "damage" {
    target = "holder",
    cost = FLIP,
    when = function(_, e)
      return e.amount > 0
    end,
    may = function(self, e)
      return text("{} would deal {}. {}", e.source, e.amount, FLIP.may(self))
    end,
    run = function(_, e)
      e.cancelled = true
    end,
  },
}

common "pauls-goat-hoof" {
  name = "Paul's Goat Hoof",
  text = "+1 move.",
  icon = "boot",
  category = "utility",
  copies = 2,
  stand_in = true,
  modify "movement" { of = "holder", add = 1 },
}

common "stun-grenade" {
  name = "Stun Grenade",
  text = "Flip when a monster survives your attack: stun it.",
  icon = "sparkle",
  category = "utility",
  stand_in = true,
  after "attack" {
    who = "holder",
    -- Other items may yet kill the target.
    priority = "just-behind",
    cost = FLIP,
    when = function(_, e)
      return can.stun { target = e.target, by = e.who }
    end,
    run = function(self, e)
      emit.stun { target = e.target, by = self.owner }
    end,
  },
}

common "shield-generator" {
  name = "Shield Generator",
  text = "On a reset, gain 1 armor.",
  icon = "battery",
  category = "utility",
  stand_in = true,
  after "reset" {
    run = function(self)
      emit.gain_armor { target = self.at }
    end,
  },
}

common "roll-of-pennies" {
  name = "Roll of Pennies",
  text = "Flip when you lose health to damage and live: gain 1 gold.",
  icon = "coin",
  category = "utility",
  stand_in = true,
  after "damage" {
    target = "holder",
    cost = FLIP,
    when = function(self, e)
      return survivors.hurt_but_alive(e) and can.gain_gold { who = self.at }
    end,
    run = function(self)
      emit.gain_gold { who = self.owner }
    end,
  },
}

common "energy-drink" {
  name = "Energy Drink",
  text = "Flip when another survivor's turn ends and yours is yet to come: your card goes next.",
  icon = "potion",
  category = "utility",
  stand_in = true,
  after "end of actions" {
    cost = FLIP,
    when = function(self)
      return row.is_waiting(self.at) and queue("turn")[1] ~= self.at
    end,
    run = function(self)
      row.hurry(self.owner)
    end,
  },
}

common "warbanner" {
  name = "Warbanner",
  text = "When you level up, put your Banner in your location.",
  icon = "flag",
  category = "utility",
  stand_in = true,
  after "level_up" {
    who = "holder",
    run = function(self)
      local old = list.find(all "banner", function(banner)
        return banner.owner == self.at
      end)
      if items.is_wanted(self, old and old.cell ~= self.cell) then
        survivors.drop("banner", self.at, 1)
      end
    end,
  },
}

marker "banner" {
  name = "Banner",
  text = "Survivors here have +1 damage.",
  symbol = "b",
  icon = "flag",
  ink = "green",
  personal = false,
  stand_in = true,
  modify "damage" {
    of = "survivor",
    add = 1,
    when = function(self, survivor)
      return survivor.cell == self.cell
    end,
  },
}

-- Locked at first

common "weeping-fungus" {
  name = "Weeping Fungus",
  text = "Once a round, after you move 2 or more steps at once, heal 1.",
  icon = "mushroom",
  category = "healing",
  copies = 2,
  stand_in = true,
  after "travel" {
    who = "holder",
    limit = "once per round",
    when = function(self, e)
      return e.taken >= 2 and can.heal { target = self.at, source = self }
    end,
    run = function(self)
      emit.heal { target = self.at, source = self }
    end,
  },
}
