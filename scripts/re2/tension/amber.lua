-- The 15 amber tension cards.
local answers = require "bots/answers"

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
  supply = 1,
  text = "For a round, enemies move 1 square further.",
  stand_in = true,
  lasts = "own next turn",
  modify "movement" { add = 1 },
}

special_call "suicide-lunge" {
  name = "Suicide Lunge",
  colour = "amber",
  supply = 1,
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
  supply = 1,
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
  supply = 1,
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

tension "bloodcurdling-howl" {
  name = "Bloodcurdling Howl",
  colour = "amber",
  supply = 1,
  text = "For a round, the first character to open a door brings a Zombie Dog onto their own tile.",
  stand_in = { "text" },
  lasts = "own next turn",
  can = function()
    return value.models_left(game, "zombie-dog") > 0
  end,
  after "door" {
    open = true,
    by = "character",
    run = function(self, e)
      say "The howling thing has heard the door."
      emit.spawn { enemy = "zombie-dog", near = e.by }
      emit.expire { entity = self }
    end,
  },
}

---Whether a character has rested in their Action Phase, or ends it in company.
---@param character character
---@return boolean
local function is_reassured(character)
  local friend = list.find(party(), function(other)
    return other ~= character and other:standing() and value.within_reach(character, other)
  end)
  return character.actions >= 2 or friend ~= nil
end

tension "persisting-unease" {
  name = "Persisting Unease",
  colour = "amber",
  supply = 1,
  text = "This character draws 1 more tension card each turn, until they end an Action Phase beside another character "
    .. "or with 2 actions unspent.",
  stand_in = { "text" },
  run = function(self, character)
    place(self, character)
  end,
  modify "tension_draws" { of = "holder", add = 1 },
  after "end of actions" {
    actor = "holder",
    when = function(_, e)
      return e.actor:standing() and is_reassured(e.actor)
    end,
    run = function(self)
      emit.expire { entity = self }
    end,
  },
}

-- Resident Evil prints a rule of this name, by which a Zombie leaves a corpse.
tension "tough-hide" {
  name = "Tough Hide",
  colour = "amber",
  supply = 1,
  text = "The next three Zombies that weapons kill leave corpses. Those that fire kills leave none, and do not count.",
  stand_in = { "text" },
  counters = { left = 3 },
  run = function(self)
    place(self, game)
  end,
  after "kill" {
    target = "zombie",
    source = "weapon",
    when = function(_, e)
      return e.at and not (e.source --[[@as weapon]]).fire
    end,
    run = function(self, e)
      emit.leave_corpse { at = e.at }
      self:add_counters("left", -1)
      if self:count_counters "left" == 0 then
        emit.expire { entity = self }
      end
    end,
  },
}

---@param card tension
---@param character character
---@return boolean
local function is_under(card, character)
  return character.tile == card.tile and character:standing()
end

tension "murder-of-crows" {
  name = "Murder of Crows",
  colour = "amber",
  supply = 1,
  text = "For a round, whoever ends an Action Phase on this tile evades, needing middle, or takes 1. "
    .. "An attack from this tile that spends ammunition scatters the crows.",
  stand_in = { "text" },
  lasts = "own next turn",
  lies_on = "tile",
  after "end of actions" {
    when = function(self, e)
      return is_under(self, e.actor)
    end,
    run = function(self, e)
      say("The crows dive at {}.", e.actor)
      e.actor:dodge(self, "middle")
    end,
  },
  after "attack" {
    when = function(self, e)
      return e.weapon.ammo and is_under(self, e.who)
    end,
    run = function(self)
      emit.expire { entity = self }
    end,
  },
}
