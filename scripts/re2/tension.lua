-- This title's tension cards: 30 green, 15 amber and 12 red. How many there are of each card is a guess.
local answers = require "bots/answers"
local corpses = require "resident-evil/corpses"
local reactions = require "resident-evil/reactions"

extend.tension "all-clear" { supply = 30 }

extend.kind "tension" { fields = { poison = { "boolean", default = false, doc = "It bears the poison symbol." } } }

rule "poison-symbol" {
  after "tension_card" {
    when = function(_, e)
      return e.card.poison
    end,
    run = function()
      emit.poison_strikes {}
    end,
  },
}

-- Amber.

tension "echoes-in-the-darkness" {
  name = "Echoes in the Darkness",
  colour = "amber",
  supply = 2,
  text = "Until the next character's turn ends, a Tension Phase begun on their present tile draws 2 more cards.",
  run = function(self, character)
    local marked = character:next()
    if #marked.tile:all "boss" > 0 then
      say "That tile has a boss, so nothing happens."
    else
      place(self, marked.tile)
      set_duration(self, "own next turn", marked)
    end
  end,
  modify "tension_draws" {
    when = function(self, character)
      return character.tile == self.tile
    end,
    add = 2,
  },
}

tension "prehensile-grasp" {
  name = "Prehensile Grasp",
  colour = "amber",
  supply = 2,
  text = "Hands seize this character. Each move action of theirs is lost unless they evade, which frees them.",
  stand_in = { "text" },
  can = function(_, character)
    return not character:has "prehensile-grasp"
  end,
  run = function(self, character)
    place(self, character)
  end,
  before "action:move" {
    actor = "holder",
    run = function(self, e)
      if emit.evade({ who = e.actor }).passed then
        emit.expire { entity = self }
      else
        say("{} is held fast.", e.actor)
        e.cancelled = true
      end
    end,
  },
}

tension "lurching-gait" {
  name = "Lurching Gait",
  colour = "amber",
  supply = 2,
  text = "For a round, enemies move 1 square further.",
  stand_in = true,
  lasts = "own next turn",
  modify "movement" { add = 1 },
}

special_call "suicide-lunge" {
  name = "Suicide Lunge",
  colour = "amber",
  supply = 2,
  text = "The closest Zombie on this or a linked tile makes its special attack.",
  stand_in = true,
  calls = "zombie",
}

special_call "rabid-chase" {
  name = "Rabid Chase",
  colour = "amber",
  supply = 1,
  text = "The closest Zombie Dog on this or a linked tile makes its special attack.",
  stand_in = true,
  calls = "zombie-dog",
}

---The doors of a character's tile that could swing open by themselves.
---@param character character
---@return door[]
local function loose_doors(character)
  return list.filter(edges(character.tile, "door"), function(door)
    return not door.open and not door.lock and can.door { door = door, open = true }
  end)
end

tension "creaking-door" {
  name = "Creaking Door",
  colour = "amber",
  supply = 2,
  text = "A closed, unlocked door of this tile, which the player picks, swings open.",
  stand_in = true,
  can = function(_, character)
    return #loose_doors(character) > 0
  end,
  run = function(_, character)
    emit.door { door = choose(character, "Which door opens?", loose_doors(character), { verb = "open" }), open = true }
  end,
}

tension "toxic-fumes" {
  name = "Toxic Fumes",
  colour = "amber",
  supply = 2,
  text = "For a round, a character who ends an Action Phase on this tile is poisoned. Poison symbol.",
  stand_in = true,
  poison = true,
  lasts = "own next turn",
  lies_on = "tile",
  after "end of actions" {
    when = function(self, e)
      return e.actor.tile == self.tile and e.actor:standing()
    end,
    run = function(_, e)
      emit.poison { target = e.actor }
    end,
  },
}

local IN_THE_DARK = {
  { id = "wait", value = "wait", label = "Wait for the light: 1 action fewer in your next turn" },
  { id = "press-on", value = "press-on", label = "Press on: for a round, nobody attacks beyond range 1" },
}

tension "flickering-lights" {
  name = "Flickering Lights",
  colour = "amber",
  supply = 2,
  text = "Choose: this character has 1 action fewer next turn, or for a round nobody attacks beyond range 1.",
  stand_in = true,
  lasts = "own next turn",
  run = function(self, character)
    local waits = choose(character, "The lights fail. What now?", IN_THE_DARK, {
      hint = answers.in_the_dark(character),
    }) == "wait"
    place(self, waits and character or game)
    say(waits and "{} waits for the light." or "{} presses on in the dark.", character)
  end,
  modify "actions" { of = "holder", add = -1 },
  forbid "action:attack" {
    reason = "it is too dark to aim that far",
    when = function(self, e)
      return self.at == game and not e.target:is "boss" and not e.actor:reaches(e.target, 1)
    end,
  },
}

-- Red.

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
  supply = 2,
  text = "The closest Licker on this or a linked tile makes its special attack. Poison symbol.",
  stand_in = true,
  poison = true,
  calls = "licker",
}

tension "shattered-glass" {
  name = "Shattered Glass",
  colour = "red",
  supply = 2,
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
  supply = 2,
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
  supply = 2,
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
