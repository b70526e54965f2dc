-- MUL-T is tough, and changes its style with its tool token.
local attacks = require "attacks"
local survivors = require "survivors"
local upgrade = survivors.upgrade

survivor "mul-t" {
  name = "MUL-T",
  text = "It starts with the tool token. Support: Armor actions give 1 more.",
  symbol = "M",
  icon = "robot",
  ink = "green",
  dial = {
    damage = { 2, 2, 3, 3, 3, 4, 4, 4, 5, 5 },
    move = { 1, 1, 2, 2, 2, 2, 2, 2, 2, 2 },
    health = { 8, 9, 9, 10, 11, 11, 12, 13, 13, 14 },
  },
  skills = { "nailgun", "retool", "blast-canister", "transport-mode", "scrap-launcher", "mul-t-reset" },
  becomes = "hauler-drone",
  stand_in = { "text", "dial", "skills", "becomes" },
  init = function(self)
    create("tool-token", self)
  end,
  before "gain_armor" {
    name = "Support",
    target = "self",
    when = function(self, e)
      return e.card ~= nil and self:supported()
    end,
    run = function(_, e)
      e.amount = e.amount + 1
    end,
  },
}

skill "mul-t-reset" { like = "reset" }

skill "nailgun" {
  name = "Nailgun",
  icon = "pistol",
  speed = "normal",
  icons = { "attack", "attack", "move/attack" },
  range = 0,
  stand_in = true,
}
upgrade "nailgun" { name = "Nailgun+", gain = "fast", speed = "fast" }

skill "retool" {
  name = "Retool",
  text = "You may flip the tool token.",
  icon = "wrench",
  speed = "fast",
  icons = { "move/attack", "move" },
  range = 0,
  effect = "retool",
  stand_in = true,
  survivors.effect("retool", "Flip the tool token", function(robot)
    local token = robot:has "tool"
    token.side = token.side == "blue" and "orange" or "blue"
    say("{}'s tool token is now {}.", robot, token.side)
  end),
}
upgrade "retool" { name = "Retool+", gain = "a heal too", icons = { "move/attack", "move", "heal" } }

skill "blast-canister" {
  name = "Blast Canister",
  text = "The attack stuns everything in the target's location.",
  icon = "bomb",
  speed = "normal",
  icons = { "attack", "move" },
  range = 0,
  stand_in = true,
  after "attack" {
    card = "self",
    run = function(_, e)
      for _, foe in ipairs(occupants(e.at, "foe")) do
        emit.stun { target = foe, by = e.who }
      end
    end,
  },
}
upgrade "blast-canister" { name = "Blast Canister+", gain = "range 1 and +1 damage", range = 1, bonus = 1 }

skill "transport-mode" {
  name = "Transport Mode",
  text = "Moves are 2 longer.",
  icon = "car",
  speed = "fast",
  icons = { "move", "armor" },
  stride = 2,
  stand_in = true,
}
upgrade "transport-mode" {
  name = "Transport Mode+",
  gain = "a Move/Attack too",
  icons = { "move", "armor", "move/attack" },
}

skill "scrap-launcher" {
  name = "Scrap Launcher",
  text = "Attacks push.",
  icon = "rocket",
  speed = "slow",
  icons = { "attack", "heal" },
  range = 1,
  bonus = 2,
  stand_in = true,
  attacks.shoves "push",
}
upgrade "scrap-launcher" { name = "Scrap Launcher+", gain = "a second attack", icons = { "attack", "attack", "heal" } }

kind "tool" { unique = true, fields = { side = { one_of("blue", "orange"), default = "blue" } } }

tool "tool-token" {
  name = "Tool token",
  text = "Blue: +1 range. Orange: +1 damage on attacks in MUL-T's own location.",
  icon = "wrench",
  stand_in = { "text" },
  describe = function(self)
    return text("{} tool", self.side)
  end,
  modify "range" {
    of = "holder",
    add = 1,
    when = function(self)
      return self.side == "blue"
    end,
  },
  modify "attack_damage" {
    of = "holder",
    add = 1,
    when = function(self, robot, attack)
      return self.side == "orange" and distance(robot, attack.target) == 0
    end,
  },
}

drone "hauler-drone" {
  name = "Hauler Drone",
  text = "Set-up: the monsters in its location are stunned.",
  symbol = "u",
  actions = { "move", "move/attack", "armor" },
  range = 0,
  damage = 2,
  stand_in = true,
  set_up = function(self)
    for _, monster in ipairs(occupants(self, "monster")) do
      emit.stun { target = monster, by = self }
    end
  end,
}
