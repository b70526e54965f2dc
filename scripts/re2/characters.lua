-- The four characters.

extend.ruleset "resident-evil" { party = { "leon", "claire" } }

character "leon" {
  name = "Leon",
  icon = "officer",
  ink = "blue",
  text = "Cool Under Fire: once a turn, using an item among enemies draws no attack.",
  evade = 2,
  slots = 8,
  weapons = { "knife", "handgun", "shotgun", "magnum", "flamethrower" },
  stand_in = { "weapons" },
  before "provoke" {
    name = "Cool Under Fire",
    who = "self",
    action = "use",
    limit = "once per turn",
    run = function(self, e)
      say("{} stays cool under fire.", self)
      e.cancelled = true
    end,
  },
}

character "claire" {
  name = "Claire",
  icon = "woman",
  ink = "magenta",
  text = "Made in Heaven: once a scenario, one action heals another character on her tile by 2.",
  evade = 2,
  slots = 8,
  weapons = { "knife", "handgun", "bowgun", "grenade-launcher", "spark-shot" },
  stand_in = { "weapons" },
  action "made-in-heaven" {
    label = "Made in Heaven: heal {} by 2",
    limit = "once per scenario",
    args = { pick "character" },
    can = function(self, other)
      if other == self or other.tile ~= self.tile then
        return false, "it takes another character on her tile"
      end
      return can.heal { target = other, amount = 2, source = self }
    end,
    run = function(self, other)
      emit.heal { target = other, amount = 2, source = self }
    end,
  },
}

effect "winded" {
  name = "Winded",
  icon = "hourglass",
  text = "The bearer misses their next turn.",
  modify "misses_turn" { of = "holder", set = true },
  before "start of turn" {
    actor = "holder",
    when = function(self)
      return not self.at:has "jumping-in"
    end,
    run = function(self, e)
      say("{} misses this turn.", e.actor)
      e.cancelled = true
      destroy(self)
    end,
  },
}

effect "jumping-in" { name = "Jumping in", icon = "runner", text = "The bearer's next turn is an extra one." }

character "ada" {
  name = "Ada",
  icon = "agent",
  ink = "orange",
  text = "Reckless: when any turn ends she may take one at once, and misses her next. "
    .. "Intrigue: once a scenario she may discard a tension card as it is drawn.",
  evade = 2,
  slots = 6,
  weapons = { "knife", "handgun", "bowgun", "magnum", "spark-shot" },
  stand_in = { "weapons" },
  -- She owes a turn until she has missed it, and cannot borrow another meanwhile.
  after "end of turn" {
    name = "Reckless",
    may = "Reckless: take a turn now, and miss the next?",
    when = function(self)
      return self:standing() and not self:has "winded"
    end,
    run = function(self)
      apply("jumping-in", self)
      apply("winded", self)
      set_queue("turn", list.join({ self }, queue "turn"))
    end,
  },
  after "start of turn" {
    name = "Reckless turn",
    actor = "self",
    when = function(self)
      return self:has "jumping-in"
    end,
    run = function(self)
      destroy(self:has "jumping-in")
    end,
  },
  before "tension_card" {
    name = "Intrigue",
    may = "Intrigue: discard this card unresolved?",
    limit = "once per scenario",
    when = function(self, e)
      return self:standing() and e.card.colour ~= "green"
    end,
    run = function(self, e)
      say("{} sees it coming.", self)
      e.cancelled = true
    end,
  },
}

character "kendo" {
  name = "Kendo",
  icon = "worker",
  ink = "green",
  text = "Marksman: once a turn he may reroll all the dice of an attack, unless it is made with the Knife.",
  evade = 1,
  slots = 6,
  weapons = { "knife", "handgun", "shotgun", "bowgun", "grenade-launcher", "flamethrower" },
  stand_in = { "weapons" },
  after "roll" {
    name = "Marksman",
    who = "self",
    purpose = "attack",
    may = "Marksman: reroll every die?",
    limit = "once per turn",
    when = function()
      return not current("attack").weapon:is "knife"
    end,
    run = function(_, e)
      reroll(e)
    end,
  },
}
