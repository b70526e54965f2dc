-- The Engineer is slow, and holds ground with turrets and mines.
local attacks = require "attacks"
local survivors = require "survivors"
local upgrade = survivors.upgrade

survivor "engineer" {
  name = "Engineer",
  text = "Support: his Heal actions heal 1 more.",
  symbol = "E",
  icon = "worker",
  ink = "blue",
  dial = {
    damage = { 2, 2, 2, 3, 3, 3, 4, 4, 4, 5 },
    move = { 1, 1, 2, 2, 2, 2, 2, 2, 2, 3 },
    health = { 7, 8, 8, 9, 10, 10, 11, 12, 12, 13 },
  },
  skills = {
    "bouncing-grenades",
    "gauss-turret",
    "pressure-mines",
    "bubble-shield",
    "thermal-harpoons",
    "engineer-reset",
  },
  becomes = "healing-drone",
  stand_in = true,
  before "heal" {
    name = "Support",
    source = "self",
    when = function(self)
      return self:supported()
    end,
    run = function(_, e)
      e.amount = e.amount + 1
    end,
  },
}

skill "engineer-reset" { like = "reset" }

skill "bouncing-grenades" {
  name = "Bouncing Grenades",
  icon = "bomb",
  speed = "normal",
  icons = { "attack", "move/attack", "move" },
  range = 1,
  stand_in = true,
}
upgrade "bouncing-grenades" { name = "Bouncing Grenades+", gain = "+1 damage", bonus = 1 }

skill "gauss-turret" {
  name = "Gauss Turret",
  text = "Leave a Turret in your location. You have two.",
  icon = "turret",
  speed = "slow",
  icons = { "move", "heal" },
  effect = "turret",
  stand_in = true,
  survivors.effect("turret", "Leave a Turret here", function(engineer)
    survivors.drop("turret", engineer, 2)
  end),
}
upgrade "gauss-turret" { name = "Gauss Turret+", gain = "fast", speed = "fast" }

skill "pressure-mines" {
  name = "Pressure Mines",
  text = "Leave a Mine in your location. You have two.",
  icon = "warning",
  speed = "normal",
  icons = { "move", "move/attack" },
  effect = "mine",
  stand_in = true,
  survivors.effect("mine", "Leave a Mine here", function(engineer)
    survivors.drop("mine", engineer, 2)
  end),
}
upgrade "pressure-mines" { name = "Pressure Mines+", gain = "armor too", icons = { "move", "move/attack", "armor" } }

skill "bubble-shield" {
  name = "Bubble Shield",
  text = "The armor goes to every survivor in your location.",
  icon = "shield",
  speed = "fast",
  icons = { "armor", "move" },
  stand_in = true,
  after "gain_armor" {
    card = "self",
    run = function(_, e)
      for _, other in ipairs(list.without(survivors.within(e.target, 0), e.target)) do
        emit.gain_armor { target = other }
      end
    end,
  },
}
upgrade "bubble-shield" { name = "Bubble Shield+", gain = "a second armor", icons = { "armor", "armor", "move" } }

skill "thermal-harpoons" {
  name = "Thermal Harpoons",
  icon = "rocket",
  speed = "slow",
  icons = { "attack", "attack" },
  range = 3,
  stand_in = true,
}
upgrade "thermal-harpoons" {
  name = "Thermal Harpoons+",
  gain = "a third attack",
  icons = { "attack", "attack", "attack" },
}

marker "turret" {
  name = "Turret",
  text = "As its owner's card is reached, it deals their damage to a monster within 1.",
  symbol = "t",
  icon = "turret",
  ink = "blue",
  stand_in = true,
  after "start of actions" {
    when = function(self, e)
      return e.actor == self.owner
    end,
    run = function(self)
      attacks.strike_one(self.owner, self, attacks.within(self, 1))
    end,
  },
}

---@param self marker
---@param monster monster
local function explode(self, monster)
  destroy(self)
  attacks.strike_all(self.owner, self, { monster }, value.damage(self.owner) + 2)
end

marker "mine" {
  name = "Mine",
  text = "The next monster to enter or spawn here takes its owner's damage +2.",
  symbol = "x",
  icon = "bomb",
  ink = "blue",
  stand_in = true,
  after "move" {
    who = "monster",
    when = function(self, e)
      return e.who.cell == self.cell
    end,
    run = function(self, e)
      explode(self, e.who)
    end,
  },
  after "spawn" {
    when = function(self, e)
      return e.monster.cell == self.cell
    end,
    run = function(self, e)
      explode(self, e.monster)
    end,
  },
}

drone "healing-drone" {
  name = "Healing Drone",
  text = "Set-up: every survivor within its range heals 1.",
  symbol = "h",
  actions = { "move", "heal", "move/attack" },
  range = 1,
  damage = 1,
  stand_in = true,
  set_up = function(self)
    for _, survivor in ipairs(survivors.within(self, self.range)) do
      emit.heal { target = survivor, source = self }
    end
  end,
}
