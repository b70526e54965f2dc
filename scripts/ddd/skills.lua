-- The survivors' special abilities, and the skills that they can buy.
local ask = require "questions"
local chips = require "chips"
local doors = require "doors"
local trading = require "trading"

kind "skill" { anonymous = true, fields = { used = false } }

---A modifier that adds a die to its holder's attacks with one sort of weapon.
---@param sort string
---@return table
local function extra_die_with(sort)
  return modify "attack_dice" {
    of = "holder",
    when = function(_, _, weapon)
      return weapon ~= nil and weapon:is(sort)
    end,
    add = 1,
  }
end

-- Leo

skill "fire-walk" {
  name = "Fire Walk",
  text = "Entering a burning room that is not destroyed does no damage.",
  modify "entry_damage" {
    of = "holder",
    when = function(_, _, room)
      return not room.tile.destroyed
    end,
    set = 0,
  },
}

skill "sneak" {
  name = "Sneak",
  text = "Adds no die to camera checks.",
  modify "camera_dice" { of = "holder", set = 0 },
}

skill "medic" {
  name = "Medic",
  text = "Healing items heal 1 more wound, whoever they are used on.",
  before "heal" {
    source = "item",
    when = function(self, e)
      return e.source.at == self.at
    end,
    run = function(_, e)
      e.amount = e.amount + 1
    end,
  },
}

skill "firefighter" {
  name = "Firefighter",
  text = "Removes 1 more burn marker whenever AP are paid to remove any.",
  before "douse" {
    who = "holder",
    run = function(_, e)
      e.amount = e.amount + 1
    end,
  },
}

skill "protection" {
  name = "Protection",
  text = "Entering a destroyed room does 1 damage, not 3.",
  modify "entry_damage" {
    of = "holder",
    when = function(_, _, room)
      return room.tile.destroyed
    end,
    max = 1,
  },
}

-- Jack

skill "quick-draw" {
  name = "Quick Draw",
  text = "The first attack of each round costs no AP.",
  modify "attack_cost" {
    of = "holder",
    when = function(self)
      return not self.used
    end,
    set = 0,
  },
  before "attack" {
    who = "holder",
    run = function(self)
      self.used = true
    end,
  },
  before "start of round" {
    run = function(self)
      self.used = false
    end,
  },
  -- The skill is out of play, and misses the start of the round, while its holder is.
  before "eliminate" {
    target = "holder",
    run = function(self)
      self.used = false
    end,
  },
}

skill "backpacker" { name = "Backpacker", text = "One more slot.", modify "slots" { of = "holder", add = 1 } }

skill "handgun-expert" { name = "Handgun Expert", text = "+1 die with a Handgun.", extra_die_with "handgun" }

skill "spare-ammo" {
  name = "Ammo Reserve",
  text = "Ammunition that this survivor's own search finds is worth 2 more cubes.",
  after "find" {
    who = "holder",
    item = "ammunition",
    run = function(_, e)
      local ammunition = e.item --[[@as ammunition]]
      ammunition.cubes = ammunition.cubes + 2
      say("{} makes the {} worth {} cubes.", e.who, ammunition, ammunition.cubes)
    end,
  },
}

skill "deadeye" {
  name = "Deadeye",
  text = "Each aim that goes with a success adds a hit as well as range.",
  modify "aim_hits" {
    of = "holder",
    when = function(_, _, weapon)
      return weapon ~= nil and weapon.range > 0
    end,
    add = 1,
  },
}

-- Nina

skill "nursing" {
  name = "Nursing",
  text = "Heals another survivor in the room at 1 AP for each wound.",
  action "nurse" {
    label = "Heal a wound of {}",
    args = { trading.companion },
    can = function(self, patient)
      return can.heal { target = patient, amount = 1, source = self }
    end,
    run = function(self, patient)
      emit.heal { target = patient, amount = 1, source = self }
    end,
  },
}

skill "knife-expert" { name = "Knife Expert", text = "+1 die with the Combat Knife.", extra_die_with "combat-knife" }

skill "shotgun-expert" { name = "Shotgun Expert", text = "+1 die with a Shotgun.", extra_die_with "shotgun" }

skill "virus-resistance" {
  name = "Virus Resistance",
  text = "Bites do nothing, and virus tokens from before cause no decay.",
  instead "bite" {
    target = "holder",
    run = function(self)
      say("{} shrugs off a bite.", self.at)
    end,
  },
  forbid "decay" { target = "holder" },
}

skill "eternal-bandage" {
  name = "Eternal Bandage",
  text = "Once a round, 2 XP heal one of this survivor's own wounds.",
  action "bandage" {
    label = "Heal 1 wound for 2 XP",
    cost = 0,
    limit = "once per round",
    when = function(self)
      if self.at.xp < 2 then
        return false, "it costs 2 XP"
      end
      return can.heal { target = self.at, amount = 1, source = self }
    end,
    run = function(self)
      self.at.xp = self.at.xp - 2
      say("{} spends 2 XP on a bandage.", self.at)
      emit.heal { target = self.at, amount = 1, source = self }
    end,
  },
}

-- Bruce

skill "teamwork" {
  name = "Teamwork",
  text = "Once a round, moves up to 3 AP to or from one member of the team. The showdown has no teams.",
  action "share" {
    label = "Move AP to or from {}",
    cost = 0,
    limit = "once per round",
    when = function(self)
      if during "showdown" then
        return false, "the showdown has no teams"
      end
      return not self.at:has "entrap-token", "{} is entrapped", self.at
    end,
    args = {
      pick("survivor", function(self)
        return list.without(active():members(), self.at)
      end),
    },
    can = function(self, other)
      if other:has "entrap-token" then
        return false, "{} is entrapped", other
      end
      return self.at.ap + other.ap > 0, "neither has any AP"
    end,
    run = function(self, other)
      local options = {}
      for amount = 1, math.min(3, self.at.ap) do
        options[#options + 1] = { value = amount, id = "lend " .. amount, label = text("Give {} AP", amount) }
      end
      for amount = 1, math.min(3, other.ap) do
        options[#options + 1] = { value = -amount, id = "take " .. amount, label = text("Take {} AP", amount) }
      end
      local amount = ask.one(self.at, { question = "share", who = self.at, other = other }, "How many AP?", options)
      self.at.ap, other.ap = self.at.ap - amount, other.ap + amount
      say("{} now has {} AP, and {} has {}.", self.at, self.at.ap, other, other.ap)
    end,
  },
}

skill "coordinator" {
  name = "Coordinator",
  text = "Hands cards and chips to others in the room for no AP.",
  action "hand-over" {
    label = "Hand something to {} for free",
    cost = 0,
    args = { trading.companion },
    when = function(self)
      return #trading.goods(self.at) > 0, "{} has nothing to hand over", self.at
    end,
    can = function(self, other)
      return #trading.goods(self.at, other) > 0, "{} may take none of it", other
    end,
    run = function(self, other)
      trading.pass_one(self.at, other, trading.goods(self.at, other))
    end,
  },
}

skill "searcher" {
  name = "Searcher",
  text = "A search in this survivor's room that rolls any success gains one more.",
  modify "finds" {
    when = function(self, room, successes)
      return room == self.cell and successes > 0
    end,
    add = 1,
  },
}

skill "sharpshooter" {
  name = "Sharpshooter",
  text = "+1 range with every firearm.",
  modify "range" {
    of = "holder",
    when = function(_, _, weapon)
      return weapon ~= nil and weapon.range > 0
    end,
    add = 1,
  },
}

-- Lucy

skill "hacking" {
  name = "Hacking",
  text = "For 4 XP, swaps the chip on a door of the room for a random spare with as many icons.",
  action "hack" {
    label = "Swap the chip of {} for 4 XP",
    cost = 0,
    when = function(self)
      return self.at.xp >= 4, "it costs 4 XP"
    end,
    args = {
      pick("chip_lock", function(self)
        return doors.face_up_locks(self.at)
      end),
    },
    can = function(_, lock)
      return chips.unused(lock.icons) > 0, "no spare chip is left"
    end,
    run = function(self, lock)
      self.at.xp = self.at.xp - 4
      destroy(lock:has "chip")
      say("{} reprograms {}: it now shows the {}.", self.at, lock:title(), chips.spares(lock.icons):draw(lock))
    end,
  },
}

skill "mighty-blow" {
  name = "Mighty Blow",
  text = "Each knockback may push 2 rooms.",
  modify "push_rooms" { of = "holder", set = 2 },
}

skill "tech-wizard" {
  name = "Tech Wizard",
  text = "One use of a terminal enters any number of chips.",
  after "enter_chip" {
    who = "holder",
    run = function(self)
      local more = list.filter(self.at:contents "chip", function(chip)
        return can.enter_chip { who = self.at, chip = chip }
      end)
      local about, settings = { question = "another-chip", who = self.at }, { verb = "enter", none = "No more" }
      local chip = ask.one(self.at, about, "Enter another chip?", more, settings)
      if chip then
        emit.enter_chip { who = self.at, chip = chip }
      end
    end,
  },
}
