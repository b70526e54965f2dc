-- The Huntress is quick and frail, and strikes from afar.
local attacks = require "attacks"
local upgrade = require("survivors").upgrade

survivor "huntress" {
  name = "Huntress",
  text = "Support: +1 move.",
  symbol = "H",
  icon = "ninja",
  ink = "magenta",
  dial = {
    damage = { 2, 2, 3, 3, 3, 4, 4, 4, 5, 5 },
    move = { 2, 2, 2, 2, 3, 3, 3, 3, 3, 3 },
    health = { 5, 5, 6, 7, 7, 8, 9, 9, 10, 10 },
  },
  skills = { "strafe", "laser-glaive", "blink", "arrow-rain", "ballista", "huntress-reset" },
  becomes = "missile-drone",
  stand_in = true,
  modify "movement" {
    name = "Support",
    of = "self",
    add = 1,
    when = function(self)
      return self:supported()
    end,
  },
}

skill "huntress-reset" { like = "reset" }

skill "strafe" {
  name = "Strafe",
  icon = "bow",
  speed = "fast",
  icons = { "move", "attack" },
  range = 2,
  stand_in = true,
}
upgrade "strafe" { name = "Strafe+", gain = "a Move/Attack too", icons = { "move", "attack", "move/attack" } }

skill "laser-glaive" {
  name = "Laser Glaive",
  text = "The attack bounces to another monster within 1 of the target.",
  icon = "saw",
  speed = "normal",
  icons = { "attack", "move" },
  range = 1,
  spreads = 1,
  stand_in = true,
  after "attack" {
    card = "self",
    run = function(self, e)
      attacks.strike_one(e.who, self, list.without(attacks.within(e.at, 1), e.target), e.amount)
    end,
  },
}
upgrade "laser-glaive" { name = "Laser Glaive+", gain = "+1 damage", bonus = 1 }

skill "blink" {
  name = "Blink",
  text = "The move ignores danger.",
  icon = "sparkle",
  speed = "fast",
  icons = { "move", "heal" },
  stand_in = true,
  modify "fears" {
    set = false,
    when = function(self, _, card)
      return card == self
    end,
  },
}
upgrade "blink" { name = "Blink+", gain = "armor too", icons = { "move", "heal", "armor" } }

skill "arrow-rain" {
  name = "Arrow Rain",
  text = "The attacks hit everything in the target's location.",
  icon = "storm",
  speed = "slow",
  icons = { "attack", "move/attack" },
  range = 2,
  spreads = 0,
  stand_in = true,
  attacks.blast(),
}
upgrade "arrow-rain" { name = "Arrow Rain+", gain = "normal speed", speed = "normal" }

skill "ballista" {
  name = "Ballista",
  icon = "crosshair",
  speed = "slow",
  icons = { "attack" },
  range = 3,
  bonus = 3,
  stand_in = true,
}
upgrade "ballista" { name = "Ballista+", gain = "a move too", icons = { "attack", "move" } }

drone "missile-drone" {
  name = "Missile Drone",
  symbol = "m",
  icon = "rocket",
  text = "It is slow, and strikes from afar.",
  actions = { "move", "attack", "move/attack" },
  range = 2,
  damage = 1,
  movement = 1,
  stand_in = true,
}
