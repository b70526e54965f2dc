-- This title's items, and its rules for them. Weapons are in weapons.lua.
-- The book counts the cards of each deck, but not the copies of each card: every `supply` is a guess within its totals.

-- Four each of these are the starting cards. The fifth Spray belongs to deck B.
extend.weapon "knife" { supply = 4 }
extend.weapon "handgun" { supply = 4 }
extend.recovery "first-aid-spray" { supply = 5 }

extend.recovery "green-herb" { supply = 6 }
extend.recovery "red-herb" { supply = 2, stand_in = true }
extend.ammunition "handgun-bullets" { supply = 6 }

recovery "blue-herb" {
  name = "Blue Herb",
  icon = "herb",
  ink = "blue",
  text = "Cures the user or a nearby character of poison.",
  herb = true,
  supply = 3,
  stand_in = true,
  can_treat = function(_, patient)
    return can.cure { target = patient }
  end,
  treat = function(_, patient)
    emit.cure { target = patient }
  end,
}

ammunition "shotgun-shells" {
  name = "Shotgun Shells",
  text = "Adds 4 to a Shotgun.",
  loads = "shotgun",
  rounds = 4,
  supply = 4,
  stand_in = true,
}

ammunition "bow-bolts" {
  name = "Bow Bolts",
  text = "Adds 4 to a Bowgun.",
  loads = "bowgun",
  rounds = 4,
  supply = 2,
  stand_in = true,
}

ammunition "magnum-rounds" {
  name = "Magnum Rounds",
  text = "Adds 3 to a Magnum.",
  loads = "magnum",
  rounds = 3,
  supply = 1,
  stand_in = true,
}

ammunition "grenade-rounds" {
  name = "Grenade Rounds",
  text = "Adds 3 to a Grenade Launcher.",
  loads = "grenade-launcher",
  rounds = 3,
  supply = 2,
  stand_in = true,
}

item "side-pack" {
  name = "Side Pack",
  icon = "bag",
  text = "Takes no slot, and gives its holder 2 more.",
  deck = "deck-b",
  takes_slots = 0,
  supply = 1,
  stand_in = true,
  modify "slots" { of = "holder", add = 2 },
}

extend.kind "scenario_item" { defaults = { supply = 1, stand_in = true } }

scenario_item "spade-key" { name = "Spade Key", text = "Opens the doors marked with a spade." }
scenario_item "heart-key" { name = "Heart Key", text = "Opens the doors marked with a heart." }
scenario_item "diamond-key" { name = "Diamond Key", text = "Opens the doors marked with a diamond." }
scenario_item "club-key" { name = "Club Key", text = "Opens the doors marked with a club." }
scenario_item "crank" { name = "Crank", icon = "wrench", text = "Winds up a shutter that has lost its handle." }
scenario_item "fuse" { name = "Fuse", icon = "chip", text = "Brings the power back to a door or a machine." }
scenario_item "keycard" { name = "Keycard", icon = "keycard", text = "Opens electronic locks." }
scenario_item "vaccine" {
  name = "Vaccine",
  icon = "syringe",
  text = "The only cure for the G-virus. It must be carried out.",
}

rule "discarding" {
  -- A Green Herb or a Side Pack takes room away with it. Herbs that are being used get their chance first.
  after "discard" {
    name = "Losing room",
    from = "character",
    when = function()
      return not current "use_item"
    end,
    run = function(_, e)
      e.from:make_room()
    end,
  },
}

---Those whom a character could use a herb on.
---@param character character
---@param herb recovery
---@return entity[]
local function patients(character, herb)
  return list.filter(herb:targets(character), function(target)
    return can.use_item { who = character, item = herb, target = target }
  end)
end

rule "herbs" {
  modify "takes_slots" {
    name = "Carried with a Green Herb",
    of = "recovery",
    when = function(_, item)
      local green = item.herb and item.at:has "green-herb"
      return green and green ~= item
    end,
    set = 0,
  },

  after "use_item" {
    name = "Several herbs at once",
    item = "recovery",
    when = function(_, e)
      return (e.item --[[@as recovery]]).herb and during "actions"
    end,
    run = function(_, e)
      local function useful()
        return list.filter(e.who:herbs(), function(herb)
          return #patients(e.who, herb) > 0
        end)
      end
      local herb = choose(e.who, "Use another herb in the same action?", useful, { verb = "add", none = "No more" })
      if herb then
        local target = choose(e.who, "On whom?", patients(e.who, herb), { verb = "on" })
        emit.use_item { who = e.who, item = herb, target = target }
      end
      e.who:make_room()
    end,
  },
}
