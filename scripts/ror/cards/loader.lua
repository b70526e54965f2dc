-- The Loader fights hand to hand. She starts locked.
local attacks = require "attacks"
local upgrade = require("survivors").upgrade

survivor "loader" {
  name = "Loader",
  text = "Support: +1 damage.",
  symbol = "L",
  icon = "robot-arm",
  ink = "orange",
  dial = {
    damage = { 2, 2, 3, 3, 3, 4, 4, 4, 5, 5 },
    move = { 1, 2, 2, 2, 2, 2, 2, 2, 3, 3 },
    health = { 7, 8, 9, 9, 10, 11, 11, 12, 13, 13 },
  },
  skills = { "knuckleboom", "grapple-fist", "charged-gauntlet", "shock-pylon", "thunderslam", "loader-reset" },
  becomes = "incinerator-drone",
  stand_in = true,
  modify "damage" {
    name = "Support",
    of = "self",
    add = 1,
    when = function(self)
      return self:supported()
    end,
  },
}

skill "loader-reset" { like = "reset" }

skill "knuckleboom" {
  name = "Knuckleboom",
  icon = "fist",
  speed = "normal",
  icons = { "attack", "move/attack", "armor" },
  range = 0,
  stand_in = true,
}
upgrade "knuckleboom" { name = "Knuckleboom+", gain = "+1 damage", bonus = 1 }

skill "grapple-fist" {
  name = "Grapple Fist",
  text = "Attacks pull.",
  icon = "robot-arm",
  speed = "fast",
  icons = { "attack", "move" },
  range = 2,
  stand_in = true,
  attacks.shoves "pull",
}
upgrade "grapple-fist" { name = "Grapple Fist+", gain = "a second attack", icons = { "attack", "attack", "move" } }

skill "charged-gauntlet" {
  name = "Charged Gauntlet",
  text = "The attack pushes.",
  icon = "battery",
  speed = "slow",
  icons = { "move", "attack" },
  range = 0,
  bonus = 3,
  stand_in = true,
  attacks.shoves "push",
}
upgrade "charged-gauntlet" { name = "Charged Gauntlet+", gain = "normal speed", speed = "normal" }

skill "shock-pylon" {
  name = "Shock Pylon",
  text = "The attack stuns.",
  icon = "lightning",
  speed = "normal",
  icons = { "attack", "heal" },
  range = 1,
  stand_in = true,
  attacks.stuns(),
}
upgrade "shock-pylon" { name = "Shock Pylon+", gain = "fast, with range 2", range = 2, speed = "fast" }

skill "thunderslam" {
  name = "Thunderslam",
  text = "The move is 1 longer, and the attack hits everything in your location.",
  icon = "hammer",
  speed = "fast",
  icons = { "move", "attack" },
  range = 0,
  stride = 1,
  spreads = 0,
  stand_in = true,
  attacks.blast(),
}
upgrade "thunderslam" { name = "Thunderslam+", gain = "+1 damage", bonus = 1 }

drone "incinerator-drone" {
  name = "Incinerator Drone",
  symbol = "i",
  text = "It hits hard, but only in its own location.",
  actions = { "move", "attack", "move/attack" },
  range = 0,
  damage = 3,
  stand_in = true,
}
