-- The three creatures and the two nemeses. The book gives their powers, but none of their numbers.
local ask = require "questions"
local reactions = require "reactions"
local rooms = require "rooms"
local spawning = require "spawning"

local GUESSED = { "movement", "attack", "bites", "fire_resistant", "zones" }
local GUARD_RANGE = 2

creature "undead-bird" {
  name = "Undead Bird",
  text = "Power attack: it entraps a survivor in its room, who stays trapped until the bird is killed.",
  symbol = "Bd",
  icon = "bird",
  movement = 4,
  attack = 2,
  bites = false,
  fire_resistant = true,
  zones = {
    { name = "wings", colour = "blue", size = 1 },
    { name = "talons", colour = "white", size = 1 },
    { name = "beak", colour = "red", size = 1 },
  },
  stand_in = GUESSED,
  power = function(self, room)
    local free = list.filter(room:contents "survivor", function(survivor)
      return can.entrap { target = survivor, captor = self }
    end)
    local victim = ask.one("team", { question = "entrap" }, "Whom does the bird seize?", free, { verb = "entrap" })
    if victim then
      emit.entrap { target = victim, captor = self }
    end
  end,
}

creature "zombie-dog" {
  name = "Zombie Dog",
  text = "Power attack: a survivor in its room discards a card. One who has none may be chosen.",
  symbol = "Dg",
  icon = "dog",
  movement = 3,
  attack = 3,
  zones = {
    { name = "legs", colour = "blue", size = 1 },
    { name = "jaws", colour = "orange", size = 1 },
    { name = "claws", colour = "white", size = 1 },
    { name = "body", colour = "red", size = 1 },
  },
  stand_in = GUESSED,
  power = function(_, room)
    local prompt = "Whose pack does the dog tear at?"
    local victim = ask.one("team", { question = "robbed" }, prompt, room:contents "survivor", { verb = "rob" })
    if victim then
      victim:discard_one()
    end
  end,
}

creature "security-guard" {
  name = "Security Guard",
  text = "Knockbacks do not move it. After its move, it attacks each survivor that it sees within 2 rooms.",
  symbol = "Gd",
  icon = "officer",
  movement = 2,
  attack = 2,
  zones = {
    { name = "legs", colour = "blue", size = 2 },
    { name = "head", colour = "orange", size = 1 },
    { name = "arms", colour = "red", size = 2 },
  },
  stand_in = GUESSED,
  forbid "knockback" { target = "self", reason = "the guard stands firm" },

  instead "pounce" {
    name = "Opening fire",
    who = "self",
    run = function(self)
      local left = list.filter(all "survivor", function(survivor)
        return (rooms.range(self, survivor) or math.huge) <= GUARD_RANGE
      end)
      while #left > 0 and self.in_play do
        local target = ask.finely("team", { question = "fight-order" }, "Who is shot at next?", left, { verb = "next" })
        reactions.attack({ self }, target)
        left = list.filter(left, function(survivor)
          return survivor ~= target and survivor.in_play
        end)
      end
    end,
  },
}

nemesis "doctor-mortimer" {
  name = "Doctor Mortimer",
  text = "Power attack: a horde appears in a room next to a survivor. His head takes no hits until he has reacted.",
  symbol = "DM",
  icon = "brute",
  movement = 2,
  attack = 4,
  zones = {
    { name = "legs", colour = "blue" },
    { name = "head", colour = "white", guarded = true },
    { name = "jaws", colour = "orange" },
    { name = "arms", colour = "red" },
  },
  stand_in = GUESSED,
  power = function()
    local prompt = "Where does the doctor's horde appear?"
    local room = rooms.choose({ question = "spawn-room" }, prompt, spawning.allowed(spawning.next_to_survivors()))
    if room then
      emit.spawn { room = room }
    end
  end,
}

nemesis "lisa-mortimer" {
  name = "Lisa Mortimer",
  text = "Power attack: each tile beside hers gains a burn marker. Her head takes no hits until she has reacted.",
  symbol = "LM",
  icon = "ghost",
  movement = 2,
  attack = 3,
  bites = false,
  zones = {
    { name = "legs", colour = "blue" },
    { name = "head", colour = "white", guarded = true },
    { name = "arms", colour = "red" },
  },
  stand_in = GUESSED,
  power = function(self)
    for _, tile in ipairs(self.tile:neighbours()) do
      emit.burn { tile = tile }
    end
  end,
}
