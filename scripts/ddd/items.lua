-- The other 25 cards of the equipment deck. Their icons, hands and copies, and which are used up, are guesses.
local ask = require "questions"
local monsters = require "monsters"
local rooms = require "rooms"

---@param user survivor
---@return survivor[]
local function survivors_here(_, user)
  return user.cell:contents "survivor"
end

kind "first_aid" {
  is = "item",
  fields = { heals = "integer" },
  defaults = {
    targets = survivors_here,
    can_use = function(self, _, patient)
      return can.heal { target = patient, amount = self.heals, source = self }
    end,
    use = function(self, _, patient)
      emit.heal { target = patient, amount = self.heals, source = self }
    end,
  },
}

first_aid "first-aid-spray" {
  name = "First Aid Spray",
  text = "Heals 1 wound of a survivor in the room.",
  icon = "spray",
  icons = { "green", "white" },
  heals = 1,
  copies = 2,
}

first_aid "first-aid-kit" {
  name = "First Aid Kit",
  text = "Heals 2 wounds of a survivor in the room.",
  icon = "medkit",
  icons = { "red", "blue" },
  heals = 2,
  copies = 2,
}

kind "explosive" {
  is = "item",
  fields = { hits = "integer" },
  defaults = {
    ap = 1,
    targets = function(_, user)
      return adjacent(user)
    end,
    can_use = function(_, user, room)
      if not sees(user, room) then
        return false, "the {} is out of sight", room
      end
      local target = list.find(room:contents "monster", function(monster)
        return can.hit { target = monster, how = "blast" }
      end)
      return target ~= nil, "it would hurt nothing in the {}", room
    end,
    use = function(self, _, room)
      for _ = 1, self.hits do
        monsters.hit_one(room:contents "monster", "blast")
      end
    end,
  },
}

explosive "grenade" {
  name = "Grenade",
  text = "For 1 AP, 2 hits in an adjacent room in sight.",
  icons = { "orange", "blue" },
  hits = 2,
  copies = 3,
}

explosive "dynamite" {
  name = "Dynamite",
  text = "For 1 AP, 4 hits in an adjacent room in sight.",
  icons = { "red", "yellow" },
  hits = 4,
  copies = 2,
}

item "energy-drink" {
  name = "Energy Drink",
  text = "2 more AP in this turn.",
  icon = "potion",
  icons = { "yellow", "purple" },
  copies = 2,
  can_use = function(_, user)
    if user:has "entrap-token" then
      return false, "an entrapped survivor has only 1 AP"
    end
    return can.boost { who = user, amount = 2 }
  end,
  use = function(_, user)
    emit.boost { who = user, amount = 2 }
  end,
}

item "antidote" {
  name = "Antidote",
  text = "Removes the user's second virus token.",
  icon = "syringe",
  icons = { "purple", "white" },
  copies = 2,
  can_use = function(_, user)
    return can.cure { target = user }
  end,
  use = function(_, user)
    emit.cure { target = user }
  end,
}

item "gas-mask" {
  name = "Gas Mask",
  text = "For this turn, the user enters burning and destroyed rooms unhurt.",
  icon = "mask",
  icons = { "yellow", "green" },
  copies = 1,
  can_use = function()
    return #all "burn-marker" + #all "ruin" > 0, "nothing is burning"
  end,
  use = function(_, user)
    apply("masked", user)
  end,
}

condition "masked" {
  name = "Masked",
  lasts = "this turn",
  modify "entry_damage" { of = "holder", set = 0 },
  icon = "mask",
}

item "flashlight" {
  name = "Flashlight",
  text = "Turns up the chip on a door that the user could get to for 2 AP.",
  icon = "torch",
  icons = { "orange", "white" },
  copies = 1,
  targets = function()
    return all "lock"
  end,
  can_use = function(_, user, lock)
    if lock:has "chip" then
      return false, "its chip is face-up"
    end
    local way = { avoid = rooms.of(all "monster") }
    return not user.cell:has "monster" and within(user, lock, 2, way), "it takes more than 2 AP to get there"
  end,
  use = function(_, _, lock)
    lock:turn_up()
  end,
}

item "flashbang" {
  name = "Flashbang",
  text = "Frees an entrapped survivor in the room.",
  icon = "sparkle",
  icons = { "green", "blue" },
  copies = 1,
  targets = survivors_here,
  can_use = function(_, _, victim)
    return can.release { target = victim }
  end,
  use = function(_, _, victim)
    emit.release { target = victim }
  end,
}

---A hook that offers to spend its card on rolling again.
---@param purpose string
---@param question string
---@param which? fun(self: item, e: table): integer[] the places of the dice; all by default
---@return table
local function second_chance(purpose, question, which)
  return after "roll" {
    purpose = purpose,
    may = question,
    run = function(self, e)
      say("{} uses the {}.", self.at, self)
      reroll(e, which and which(self, e))
      emit.discard { item = self, spent = true }
    end,
  }
end

item "house-map" {
  name = "Map",
  text = "Discard it to reroll the terror die.",
  icon = "map",
  icons = { "red", "orange" },
  copies = 1,
  second_chance("terror", "Discard the Map to reroll the terror die?"),
}

item "fire-alarm" {
  name = "Fire Alarm",
  text = "Discard it to reroll the fire's direction.",
  icon = "warning",
  icons = { "orange", "yellow" },
  copies = 1,
  second_chance("fire-direction", "Discard the Fire Alarm to reroll (1 north, 2 east, 3 south, 4 west)?"),
}

item "flare-gun" {
  name = "Flare Gun",
  text = "Discard it to reroll either or both dice of a spawn.",
  icon = "rocket",
  icons = { "red", "purple" },
  copies = 1,
  second_chance("spawn", "Discard the Flare Gun to reroll the spawn's row or column?", function(self, e)
    return ask.one(self.at, { question = "flare", roll = e }, "Which dice?", {
      { value = { 1 }, id = "row", label = "The row" },
      { value = { 2 }, id = "column", label = "The column" },
      { value = { 1, 2 }, id = "both", label = "Both" },
    }, { verb = "reroll" })
  end),
}

item "extinguisher" {
  name = "Extinguisher",
  text = "For 1 AP, it removes a burn marker from the holder's room.",
  icon = "extinguisher",
  icons = { "blue", "white" },
  hands = 1,
  douses = 1,
  copies = 1,
}

gear "fire-helmet" {
  name = "Fire Helmet",
  text = "Held with an Extinguisher, it makes that remove 2 burn markers.",
  icon = "worker",
  icons = { "yellow", "green" },
  copies = 1,
  modify "douses" {
    of = "extinguisher",
    when = function(self, extinguisher)
      return self.in_hand and extinguisher.at == self.at
    end,
    add = 1,
  },
}

---A hook's condition: its card is in the hand of someone in the room where this event is under way.
---@param event string
---@return fun(self: gear): boolean
local function held_during(event)
  return function(self)
    return self.in_hand and current(event).room == self.cell
  end
end

-- These two rerolls can only help, so nobody is asked.
gear "armor" {
  name = "Armor",
  text = "One die of each defense roll in the holder's room is rerolled if it is no success.",
  icon = "shield",
  icons = { "orange", "green" },
  makes_way = true,
  copies = 1,
  after "roll" {
    purpose = "defense",
    when = held_during "defend",
    run = function(self, e)
      for at, face in ipairs(e.faces) do
        if face ~= "success" then
          say("{}'s {} rerolls a die.", self.at, self)
          return reroll(e, { at })
        end
      end
    end,
  },
}

gear "night-vision" {
  name = "Night Vision",
  text = "The failures of a roll for a lurking creature in the holder's room are rerolled once.",
  icon = "eye",
  icons = { "green", "purple" },
  makes_way = true,
  copies = 1,
  after "roll" {
    purpose = "lurking-creature",
    when = held_during "enter",
    run = function(self, e)
      local failures = {}
      for at, face in ipairs(e.faces) do
        failures[#failures + 1] = face == "failure" and at or nil
      end
      if #failures > 0 then
        say("{}'s {} rerolls the failures.", self.at, self)
        reroll(e, failures)
      end
    end,
  },
}

---A modifier's condition: its card is in hand, and the attack is with this sort of weapon.
---@param sort string
---@return fun(self: gear, attacker: survivor, weapon?: weapon): boolean
local function fitted_to(sort)
  return function(self, _, weapon)
    return self.in_hand and weapon ~= nil and weapon:is(sort)
  end
end

gear "handgun-scope" {
  name = "Handgun Scope",
  text = "+1 range with a Handgun.",
  icon = "target",
  icons = { "red", "white" },
  copies = 1,
  modify "range" { of = "holder", when = fitted_to "handgun", add = 1 },
}

-- The book speaks of a shotgun scope but lists none. This is it, and it takes no hand, since the Shotgun takes both.
gear "laser-sight" {
  name = "Laser Sight",
  text = "+1 range with a Shotgun, whose aims then add range too.",
  icon = "target",
  icons = { "yellow", "blue" },
  hands = 0,
  copies = 1,
  modify "range" { of = "holder", when = fitted_to "shotgun", add = 1 },
  modify "aim_range" { of = "holder", when = fitted_to "shotgun", min = 1 },
}
