-- The Commando is steady at middle range.
local attacks = require "attacks"
local upgrade = require("survivors").upgrade

survivor "commando" {
  name = "Commando",
  text = "Support: +1 range.",
  symbol = "C",
  icon = "officer",
  ink = "yellow",
  dial = {
    damage = { 2, 2, 3, 3, 3, 4, 4, 4, 5, 5 },
    move = { 1, 2, 2, 2, 2, 2, 2, 3, 3, 3 },
    health = { 6, 7, 7, 8, 9, 9, 10, 11, 11, 12 },
  },
  skills = { "double-tap", "phase-round", "tactical-dive", "suppressive-fire", "field-dressing", "commando-reset" },
  becomes = "gunner-drone",
  stand_in = true,
  modify "range" {
    name = "Support",
    of = "self",
    add = 1,
    when = function(self)
      return self:supported()
    end,
  },
}

skill "commando-reset" { like = "reset" }

skill "double-tap" {
  name = "Double Tap",
  icon = "pistol",
  speed = "normal",
  icons = { "attack", "attack", "move" },
  range = 1,
  stand_in = true,
}
upgrade "double-tap" { name = "Double Tap+", gain = "fast, with range 2", speed = "fast", range = 2 }

skill "phase-round" {
  name = "Phase Round",
  text = "The attack hits everything in the target's location.",
  icon = "bullets",
  speed = "normal",
  icons = { "attack", "move" },
  range = 2,
  spreads = 0,
  stand_in = true,
  attacks.blast(),
}
upgrade "phase-round" { name = "Phase Round+", gain = "+1 damage", bonus = 1 }

skill "tactical-dive" {
  name = "Tactical Dive",
  text = "The move is 1 longer.",
  icon = "runner",
  speed = "fast",
  icons = { "move", "armor" },
  stride = 1,
  stand_in = true,
}
upgrade "tactical-dive" {
  name = "Tactical Dive+",
  gain = "an attack at range 1 too",
  icons = { "move", "armor", "attack" },
  range = 1,
}

skill "suppressive-fire" {
  name = "Suppressive Fire",
  text = "The attacks stun.",
  icon = "rifle",
  speed = "slow",
  icons = { "attack", "attack" },
  range = 1,
  stand_in = true,
  attacks.stuns(),
}
upgrade "suppressive-fire" {
  name = "Suppressive Fire+",
  gain = "a third attack",
  icons = { "attack", "attack", "attack" },
}

skill "field-dressing" {
  name = "Field Dressing",
  icon = "medkit",
  speed = "normal",
  icons = { "heal", "move/attack" },
  range = 1,
  stand_in = true,
}
upgrade "field-dressing" { name = "Field Dressing+", gain = "a second heal", icons = { "heal", "heal", "move/attack" } }

drone "gunner-drone" {
  name = "Gunner Drone",
  symbol = "g",
  text = "It can attack twice in a round.",
  actions = { "move", "attack", "attack" },
  range = 1,
  damage = 1,
  stand_in = true,
}
