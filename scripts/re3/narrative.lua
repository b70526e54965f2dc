-- This title's 14 narrative events. The book shows only the first.

story "fixed-event" { name = "Fixed event", symbol = "!" }

---@param id string
---@param label string
---@param amount integer
---@return choice
local function danger(id, label, amount)
  return {
    id = id,
    label = ("%s: danger %+d"):format(label, amount),
    run = function()
      emit.danger { amount = amount }
    end,
  }
end

---A choice that brings enemies, all of whom must be available, and then has its reward.
---@param spec { id: string, label: string, enemy: string, count?: integer, reward?: function }
---@return choice
local function fight(spec)
  local count = spec.count or 1
  return {
    id = spec.id,
    label = spec.label,
    can = function(_, character)
      return value.models_left(game, spec.enemy) >= count and can.spawn { enemy = spec.enemy, near = character }
    end,
    run = function(self, character)
      emit.spawn { enemy = spec.enemy, count = count, near = character }
      if spec.reward then
        spec.reward(self, character)
      end
    end,
  }
end

local function calm()
  emit.danger { amount = -1 }
end

---@param _ narrative
---@param character character
local function supplies(_, character)
  character:draw_item "deck-a"
end

local WALK_ON = { id = "walk-on", label = "Walk on", run = function() end }

narrative "ominous-footsteps" {
  name = "Ominous Footsteps",
  text = "Something huge is pacing the next street, and has not noticed you.",
  supply = 1,
  stand_in = { "name" },
  choices = {
    danger("sneak", "Sneak away", 3),
    fight {
      id = "confront",
      label = "Confront Nemesis: his killer draws an item A, and danger falls by 1",
      enemy = "nemesis",
      reward = function(self)
        apply(self)
      end,
    },
  },
  after "kill" {
    name = "The bounty",
    target = "nemesis",
    run = function(self, e)
      -- A barrel counts as the deed of whoever set it off, but a fire as nobody's.
      local killer = e.source and (e.source:is "weapon" or e.source:is "explosive") and active()
      if killer then
        supplies(self, killer)
        calm()
      end
      destroy(self)
    end,
  },
}

---Declares an invented card, of which the box has one.
---@param id string
---@param name string
---@param story string
---@param choices choice[]
local function card(id, name, story, choices)
  narrative(id) { name = name, text = story, choices = choices, supply = 1, stand_in = true }
end

card("through-the-wall", "Through the Wall", "Bricks bulge, and a gloved fist comes through.", {
  danger("run", "Run for it", 2),
  fight { id = "stand", label = "Stand your ground: Nemesis appears", enemy = "nemesis" },
})

card("last-stand", "Last Stand", "Two officers are holding a roadblock, and losing.", {
  fight {
    id = "assist",
    label = "Help them: three Zombies appear, and danger falls by 2",
    enemy = "zombie",
    count = 3,
    reward = function()
      emit.danger { amount = -2 }
    end,
  },
  danger("leave", "Leave them", 1),
})

card("open-kennel", "Open Kennel", "The cages stand open, and the last dogs are nosing out.", {
  fight {
    id = "shoot",
    label = "Put them down: two Zombie Dogs appear, and danger falls by 1",
    enemy = "zombie-dog",
    count = 2,
    reward = calm,
  },
  danger("leave", "Let them run", 1),
})

card("patrol-car", "Patrol Car", "Its boot is ajar, and its driver is still belted in.", {
  fight {
    id = "search",
    label = "Search it: a Zombie appears, and you draw an item A",
    enemy = "zombie",
    reward = supplies,
  },
  WALK_ON,
})

card("nest", "The Nest", "Wet sacs hang from the fire escape, and they twitch.", {
  fight {
    id = "destroy",
    label = "Tear it down: a Drain Deimos appears, and danger falls by 1",
    enemy = "drain-deimos",
    reward = calm,
  },
  danger("leave", "Leave it to hatch", 1),
})

card("quarantine-tent", "Quarantine Tent", "Supplies lie among the swollen bodies.", {
  fight {
    id = "search",
    label = "Go in: two Diseased Zombies appear, and you draw two items A",
    enemy = "diseased-zombie",
    count = 2,
    reward = function(self, character)
      supplies(self, character)
      supplies(self, character)
    end,
  },
  WALK_ON,
})

---@param character character
---@return recovery[]
local function spare_remedies(character)
  return list.filter(character:contents "recovery", function(item)
    return can.discard { item = item, from = character }
  end)
end

card("wounded-mercenary", "Wounded Mercenary", "He knows where the horde is gathering, but he is bleeding out.", {
  {
    id = "treat",
    label = "Give up a recovery item: danger falls by 2",
    can = function(_, character)
      return #spare_remedies(character) > 0
    end,
    run = function(_, character)
      local item = choose(character, "Give up what?", function()
        return spare_remedies(character)
      end, { verb = "give-up" })
      if item then
        say("{} gives up the {}.", character, item)
        item:discard()
        emit.danger { amount = -2 }
      end
    end,
  },
  WALK_ON,
})

card("burning-house", "Burning House", "A child is calling from upstairs.", {
  {
    id = "rescue",
    label = "Go in: take 1 damage, and danger falls by 2",
    run = function(self, character)
      emit.danger { amount = -2 }
      emit.damage { target = character, amount = 1, source = self }
    end,
  },
  danger("leave", "Turn away", 1),
})

card("leaking-tanker", "Leaking Tanker", "Fuel is running down the gutter towards the next block.", {
  {
    id = "burn",
    label = "Burn it off here: a fire breaks out in this square",
    can = function(_, character)
      return (can.ignite { at = character.cell })
    end,
    run = function(_, character)
      emit.ignite { at = character.cell }
    end,
  },
  danger("leave", "Let it run", 1),
})

card("quiet-chapel", "Quiet Chapel", "The doors are stout, and there is clean water.", {
  {
    id = "rest",
    label = "Rest: everyone on this tile heals 2, and danger rises by 1",
    run = function(self, character)
      for _, other in ipairs(character.tile:all "character") do
        emit.heal { target = other, amount = 2, source = self }
      end
      emit.danger { amount = 1 }
    end,
  },
  WALK_ON,
})

card("gun-shop", "Gun Shop", "The shutter would take a while to force.", {
  {
    id = "break-in",
    label = "Force it: draw an item A, and end the Action Phase",
    run = function(self, character)
      supplies(self, character)
      character.actions = 0
    end,
  },
  WALK_ON,
})

narrative "air-drop" {
  name = "Air Drop",
  text = "A crate hangs from a lamp post by its parachute. This character draws an item A.",
  supply = 1,
  stand_in = true,
  run = supplies,
}

narrative "cloudburst" {
  name = "Cloudburst",
  text = "Rain hammers down. Every fire on this and linked tiles goes out, and danger falls by 1.",
  supply = 1,
  stand_in = true,
  run = function(_, character)
    destroy(all("fire", linked(character)))
    calm()
  end,
}
