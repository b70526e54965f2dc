-- The 12 red tension cards.
local corpses = require "resident-evil/corpses"
local doors = require "resident-evil/doors"
local reactions = require "resident-evil/reactions"

ambush "undead-ambush" {
  name = "Undead Ambush",
  colour = "red",
  supply = 3,
  text = "Two Zombies appear on the nearest spawn point of this tile.",
  brings = "zombie",
  count = 2,
  together = true,
}

special_call "tongue-lash" {
  name = "Tongue Lash",
  colour = "red",
  supply = 1,
  text = "The closest Licker on this or a linked tile makes its special attack. Poison symbol.",
  stand_in = true,
  poison = true,
  calls = "licker",
}

tension "shattered-glass" {
  name = "Shattered Glass",
  colour = "red",
  supply = 1,
  text = "Each character on this tile evades or takes 1. Then a Zombie Dog appears on its nearest spawn point.",
  stand_in = true,
  run = function(self, character)
    at_once(function()
      for _, other in ipairs(character.tile:all "character") do
        other:dodge(self)
      end
    end)
    emit.spawn { enemy = "zombie-dog", near = character }
  end,
}

tension "rising-dead" {
  name = "Rising Dead",
  colour = "red",
  supply = 1,
  text = "Each corpse on this and linked tiles becomes a Zombie. Poison symbol.",
  stand_in = true,
  poison = true,
  can = function(_, character)
    return #all("corpse", linked(character)) > 0 and can.spawn { enemy = "zombie", at = character.at }
  end,
  run = function(_, character)
    corpses.raise(all("corpse", linked(character)))
  end,
}

tension "feeding-frenzy" {
  name = "Feeding Frenzy",
  colour = "red",
  supply = 1,
  text = "Every enemy on this and linked tiles reacts again.",
  stand_in = true,
  can = function(_, character)
    return #character:stirs() > 0
  end,
  run = function(_, character)
    reactions.queue(character:stirs())
  end,
}

tension "from-the-ceiling" {
  name = "From the Ceiling",
  colour = "red",
  supply = 1,
  text = "Mark this square. After a round a Licker drops onto it, and attacks if it can.",
  stand_in = true,
  lasts = "own next turn",
  can = function(_, character)
    return can.spawn { enemy = "licker", at = character.at }
  end,
  run = function(self, character)
    place(self, character.at)
  end,
  before "expire" {
    entity = "self",
    run = function(self)
      local licker = emit.spawn({ enemy = "licker", at = self.cell }).spawned[1]
      local target = licker and reactions.settle(licker:victims(), licker)
      if target then
        emit.enemy_attack { enemy = licker, target = target }
      end
    end,
  },
}

-- It does what Resident Evil's card of this name does.
tension "no-escape" {
  name = "No Escape",
  colour = "red",
  supply = 2,
  text = "The nearest closed door with no lock flies open, and the enemies on both of its tiles react.",
  stand_in = { "text" },
  can = doors.can_fly_open,
  run = doors.fly_open,
}

tension "hideous-screech" {
  name = "Hideous Screech",
  colour = "red",
  supply = 1,
  text = "Each Licker on this and linked tiles makes a move reaction. "
    .. "For a round, everyone rolls one die fewer to evade, but at least one.",
  stand_in = { "text" },
  lasts = "own next turn",
  run = function(_, character)
    reactions.approach_all(all("licker", linked(character)))
  end,
  modify "evade" { add = -1, min = 1 },
}

tension "vigour-mortis" {
  name = "Vigour Mortis",
  colour = "red",
  supply = 1,
  text = "Each Zombie on this and linked tiles makes a move reaction. For a round, a Zombie's hit deals 1 more.",
  stand_in = { "text" },
  lasts = "own next turn",
  can = function()
    return #all "zombie" > 0
  end,
  run = function(_, character)
    reactions.approach_all(all("zombie", linked(character)))
  end,
  before "damage" {
    source = "zombie",
    target = "character",
    run = function(_, e)
      e.amount = e.amount + 1
    end,
  },
}
