-- The Uncommon deck.
local attacks = require "attacks"
local items = require "items"
local survivors = require "survivors"
local FLIP = items.FLIP

rarity_upgrade "legendary-upgrade" {
  name = "Rarity upgrade",
  rarity = "uncommon",
  deck = "uncommon-deck",
  copies = 2,
  stand_in = { "copies" },
}

-- Damage

uncommon "atg-missile" {
  name = "AtG Missile",
  text = "Flip after you attack: deal your damage to a monster within 3.",
  icon = "rocket",
  category = "damage",
  copies = 2,
  stand_in = true,
  after "attack" {
    who = "holder",
    cost = FLIP,
    when = function(self)
      return #attacks.strikable(self.at, self, attacks.within(self, 3)) > 0
    end,
    run = function(self)
      attacks.strike_one(self.owner, self, attacks.within(self.owner, 3))
    end,
  },
}

uncommon "ukulele" {
  name = "Ukulele",
  text = "Once a turn, after you attack, deal your damage to another monster in the target's location.",
  icon = "lightning",
  category = "damage",
  copies = 2,
  stand_in = true,
  items.wakes_each_turn(),
  after "attack" {
    who = "holder",
    when = function(self, e)
      return not self.dormant and #attacks.bystanders(e) > 0
    end,
    run = function(self, e)
      local others, could_wait = attacks.bystanders(e), self.at:icon_for "attack"
      if items.is_wanted(self, could_wait or attacks.would_kill(others, value.damage(self.at))) then
        self.dormant = true
        attacks.strike_one(self.at, self, others)
      end
    end,
  },
}

uncommon "will-o-the-wisp" {
  name = "Will-o'-the-Wisp",
  text = "Flip when anyone kills a monster: deal your damage to everything else in that location.",
  icon = "fire",
  category = "damage",
  stand_in = true,
  after "kill" {
    cost = FLIP,
    when = function(self, e)
      return #attacks.strikable(self.at, self, occupants(e.at, "foe")) > 0
    end,
    run = function(self, e)
      attacks.strike_all(self.owner, self, occupants(e.at, "foe"))
    end,
  },
}

uncommon "razorwire" {
  name = "Razorwire",
  text = "Once a turn, when a monster damages you and you live, deal your damage to it.",
  icon = "fence",
  category = "damage",
  copies = 2,
  stand_in = true,
  items.wakes_each_turn(),
  after "damage" {
    target = "holder",
    source = "foe",
    when = function(self, e)
      return not self.dormant and not dying(e.target) and e.source.in_play
    end,
    run = function(self, e)
      if items.is_wanted(self, attacks.would_kill({ e.source }, value.damage(self.at))) then
        self.dormant = true
        attacks.strike_all(self.at, self, { e.source })
      end
    end,
  },
}

-- Healing

uncommon "leeching-seed" {
  name = "Leeching Seed",
  text = "Once a round, when you kill a monster, heal 1.",
  icon = "plant",
  category = "healing",
  copies = 2,
  stand_in = true,
  after "kill" {
    by = "holder",
    limit = "once per round",
    when = function(self)
      return can.heal { target = self.at, source = self }
    end,
    run = function(self)
      emit.heal { target = self.at, source = self }
    end,
  },
}

uncommon "lepton-daisy" {
  name = "Lepton Daisy",
  text = "After a weather event, every survivor within 1 heals 2.",
  icon = "flower",
  category = "healing",
  stand_in = true,
  after "weather_event" {
    run = function(self)
      for _, survivor in ipairs(survivors.within(self, 1)) do
        emit.heal { target = survivor, amount = 2, source = self }
      end
    end,
  },
}

uncommon "guardian-sprite" {
  name = "Guardian Sprite",
  text = "Flip when a survivor within 1 loses health to damage and lives: they heal 2.",
  icon = "ghost",
  category = "healing",
  copies = 2,
  stand_in = true,
  after "damage" {
    cost = FLIP,
    when = function(self, e)
      local could_heal = can.heal { target = e.target, amount = 2, source = self }
      return survivors.hurt_but_alive(e) and could_heal and within(self, e.target, 1)
    end,
    run = function(self, e)
      emit.heal { target = e.target, amount = 2, source = self }
    end,
  },
}

-- Utility

uncommon "chronobauble" {
  name = "Chronobauble",
  text = "Flip as a monster within 1 starts to act: it loses that activation.",
  icon = "hourglass",
  category = "utility",
  copies = 2,
  stand_in = true,
  before "activate" {
    who = "monster",
    cost = FLIP,
    when = function(self, e)
      return within(self, e.who, 1)
    end,
    may = function(self, e)
      return text("{} is about to act. {}", e.who, FLIP.may(self))
    end,
    run = function(_, e)
      e.cancelled = true
    end,
  },
}

uncommon "hopoo-feather" {
  name = "Hopoo Feather",
  text = "+1 move, and you ignore danger.",
  icon = "bird",
  category = "utility",
  stand_in = true,
  modify "movement" { of = "holder", add = 1 },
  modify "fears" { of = "holder", set = false },
}

uncommon "bandolier" {
  name = "Bandolier",
  text = "Flip when you kill: take back one of your discards.",
  icon = "magazine",
  category = "utility",
  stand_in = true,
  after "kill" {
    by = "holder",
    cost = FLIP,
    when = function(self)
      return #self.at:discards() > 0
    end,
    run = function(self)
      local card = choose(self.owner, "Take back which card?", self.owner:discards(), { verb = "take" })
      say("{} takes back {}.", self.owner, card)
      place(card, self.owner)
    end,
  },
}

uncommon "ghors-tome" {
  name = "Ghor's Tome",
  text = "Flip when anyone kills a Small monster: gain 1 gold.",
  icon = "book",
  category = "utility",
  stand_in = true,
  after "kill" {
    cost = FLIP,
    when = function(self, e)
      return e.target.type == "small" and can.gain_gold { who = self.at }
    end,
    run = function(self)
      emit.gain_gold { who = self.owner }
    end,
  },
}

-- Locked at first

uncommon "kjaros-band" {
  name = "Kjaro's Band",
  text = "Flip as you attack: +4 damage.",
  icon = "gem",
  category = "damage",
  copies = 2,
  stand_in = true,
  before "attack" {
    who = "holder",
    cost = FLIP,
    when = function(_, e)
      return attacks.could_use_more(e)
    end,
    run = function(_, e)
      e.amount = e.amount + 4
    end,
  },
}
