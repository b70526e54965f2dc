-- This title's enemies. The book prints their threat, movement and ranges; most else is a guess.
local reactions = require "resident-evil/reactions"
local routes = require "resident-evil/routes"
local standing = require("resident-evil/characters").standing

rule "assault" {
  before "enemy_attack" {
    when = function(_, e)
      return (e.attack or e.enemy.attack).assault
    end,
    run = function(_, e)
      emit.assault { enemy = e.enemy, target = e.target }
    end,
  },
}

enemy "zombie" {
  name = "Zombie",
  text = "Lunge, on a hand: an assault at range 1 for 1.",
  symbol = "z",
  icon = "zombie",
  threat = 1,
  hit_points = 1,
  movement = 1,
  attack = { range = 0, damage = 1 },
  specials = { { name = "Lunge", mark = "hand", range = 1, damage = 1, assault = true } },
  model = "zombie",
  supply = 15,
  stand_in = { "specials" },
}

enemy "diseased-zombie" {
  like = "zombie",
  name = "Diseased Zombie",
  text = "Ruptured Flesh: when it is killed, every model in its square takes 1.",
  symbol = "s",
  icon = "germ",
  specials = {},
  stand_in = { "hit_points", "attack", "text" },
  modify "pushed_first" { name = "About to burst", of = "self", set = true },
}

-- The hook is a rule's, and not its own, so that two in one square do not burst each other for ever.
rule "ruptured-flesh" {
  after "kill" {
    target = "diseased-zombie",
    run = function(_, e)
      local splashed = e.at and e.at:contents "figure" or {}
      if #splashed > 0 then
        say("It bursts over everything in {}.", e.at)
      end
      at_once(function()
        for _, figure in ipairs(splashed) do
          emit.damage { target = figure, amount = 1, source = e.target }
        end
      end)
    end,
  },
}

enemy "zombie-dog" {
  name = "Zombie Dog",
  text = "Pounce, on a fang: an assault at range 3 for 1. Predatory Instinct: for that attack it sees through fire.",
  symbol = "d",
  icon = "dog",
  threat = 2,
  hit_points = 1,
  movement = 2,
  attack = { range = 0, damage = 1 },
  specials = { { name = "Pounce", mark = "fang", range = 3, damage = 1, assault = true } },
  supply = 4,
  stand_in = { "hit_points", "attack", "specials" },
  modify "minds_fire" {
    name = "Predatory Instinct",
    of = "self",
    when = function(_, _, attack)
      return attack and attack.mark
    end,
    set = false,
  },
}

enemy "drain-deimos" {
  name = "Drain Deimos",
  text = "Drain, on a claw: range 1 for 2. Wall Crawler: it moves and sees through fire, and is never burnt.",
  symbol = "m",
  icon = "spider",
  size = 2,
  threat = 3,
  hit_points = 2,
  movement = 2,
  attack = { range = 1, damage = 1 },
  specials = { { name = "Drain", mark = "claw", range = 1, damage = 2 } },
  supply = 2,
  stand_in = { "hit_points", "attack", "specials" },
  modify "minds_fire" { name = "Wall Crawler", of = "self", set = false },
  forbid "burn" { name = "Above the flames", reason = "it keeps to the walls", who = "self" },
}

-- Nemesis Stage One has a reference card for each danger band. Spawning `nemesis` picks the right one.

kind "pursuer" { is = "enemy", unique = true }

local HUNT = "Hunt: after each Reaction Phase in which he is linked to nobody, he takes a step towards the closest "
  .. "character, and opens an unlocked door that is in his way."

pursuer "nemesis" {
  name = "Nemesis",
  text = "Throw, on a skull: range 1 for 2 and a push. " .. HUNT,
  symbol = "N",
  icon = "brute",
  size = 2,
  threat = 4,
  hit_points = 7,
  movement = 1,
  attack = { range = 1, damage = 2 },
  specials = { { name = "Throw", mark = "skull", range = 1, damage = 2, push = true } },
  model = "nemesis",
  supply = 1,
  stand_in = { "size", "hit_points", "attack", "specials", "text" },
  after "end of reactions" {
    name = "Hunt",
    when = function(self)
      return #standing(all("character", linked(self))) == 0
    end,
    run = function(self)
      local way = value.way(self)
      local barred = list.filter(all "door", function(door)
        return not door.open and not can.door { door = door, open = true }
      end)
      way = { mover = self, doors = true, avoid = list.join(way.avoid or {}, barred) }
      local prey = reactions.settle(routes.closest(self, standing(), way), self)
      local to = prey and reactions.next_square(self, prey, way, true)
      local door = to and between(self.cell, to)
      if to then
        say("{} is on the hunt.", self)
      end
      if door and not door.open then
        emit.door { door = door, open = true }
      elseif to then
        move(self, to)
      end
    end,
  },
}

pursuer "nemesis-band-2" {
  like = "nemesis",
  text = "Throw, on a skull: range 1 for 3 and a push. " .. HUNT,
  hit_points = 8,
  specials = { { name = "Throw", mark = "skull", range = 1, damage = 3, push = true } },
}

pursuer "nemesis-band-3" {
  like = "nemesis",
  text = "Impale, on a skull: range 1, and a hit knocks out. " .. HUNT,
  hit_points = 9,
  specials = { { name = "Impale", mark = "skull", range = 1, effect = "unconscious" } },
}

local NEMESIS_CARDS = { "nemesis", "nemesis-band-2", "nemesis-band-3" }

extend.kind "scenario" {
  fields = { no_nemesis = { "boolean", default = false, doc = "Nemesis Stage One stays away. Killing him sets it." } },
}

token "nemesis-lair" {
  name = "Nemesis's lair",
  icon = "skull",
  text = "He starts here, with the card for the danger band.",
}

rule "the-pursuer" {
  before "set_up" {
    name = "On the board from the start",
    run = function()
      for _, lair in ipairs(all "nemesis-lair") do
        emit.spawn { enemy = "nemesis", at = lair.cell }
        destroy(lair)
      end
    end,
  },

  before "spawn" {
    name = "The card for the band",
    enemy = "nemesis",
    run = function(_, e)
      e.enemy = NEMESIS_CARDS[value.danger_band(game)]
    end,
  },

  after "kill" {
    name = "Stopped for now",
    target = "nemesis",
    run = function()
      game.scenario.no_nemesis = true
    end,
  },

  modify "models_left" {
    when = function(_, _, id)
      return game.scenario.no_nemesis and list.has(NEMESIS_CARDS, id)
    end,
    set = 0,
  },
}
