-- This title's items. Weapons are in weapons.lua.
-- The book counts the cards of each deck, but not the copies of each card: every `supply` is a guess within its totals.

rule "item-deck-a" { modify "refills" { of = "deck-a", set = true } }

-- Deck A

extend.recovery "green-herb" { supply = 6 }
extend.recovery "red-herb" { supply = 2 }
extend.ammunition "handgun-bullets" { text = "Adds 8 to a Handgun or an Eagle 6.0.", supply = 6 }

ammunition "gunpowder" {
  name = "Gunpowder",
  icon = "flask",
  text = "Adds 3 to any weapon.",
  rounds = 3,
  supply = 3,
  stand_in = true,
}

ammunition "shotgun-shells" {
  name = "Shotgun Shells",
  text = "Adds 4 to a Shotgun or a Western Custom M37.",
  loads = "shotgun",
  rounds = 4,
  supply = 3,
  stand_in = true,
}

ammunition "fine-gunpowder" {
  like = "gunpowder",
  name = "Fine Gunpowder",
  text = "Adds 5 to any weapon.",
  rounds = 5,
  supply = 2,
  rare = true,
}

ammunition "rifle-magazine" {
  name = "Rifle Magazine",
  icon = "magazine",
  text = "Adds 12 to an Assault Rifle.",
  loads = "assault-rifle",
  rounds = 12,
  supply = 1,
  rare = true,
  stand_in = true,
}

ammunition "grenade-rounds" {
  name = "Grenade Rounds",
  text = "Adds 3 to a Grenade Launcher.",
  loads = "grenade-launcher",
  rounds = 3,
  supply = 2,
  rare = true,
  stand_in = true,
}

ammunition "magnum-rounds" {
  name = "Magnum Rounds",
  text = "Adds 3 to a Magnum.",
  loads = "magnum",
  rounds = 3,
  supply = 1,
  rare = true,
  stand_in = true,
}

-- Deck B. Four of the Sprays are starting cards.

extend.recovery "first-aid-spray" { supply = 18 }
extend.kind "scenario_item" { defaults = { supply = 1, stand_in = true } }

scenario_item "toolbox" {
  name = "Toolbox",
  icon = "hammer",
  text = "Turns an archway in the user's square into a barricade.",
  stand_in = false,
  targets = function(_, user)
    return edges(user, "archway")
  end,
  can_use = function(_, user, archway)
    if not (list.has(edges(user, "archway"), archway) and archway.open) then
      return false, "it takes an archway in this square"
    end
    return can.barricade { archway = archway, by = user }
  end,
  use = function(_, user, archway)
    emit.barricade { archway = archway, by = user }
  end,
}

scenario_item "extinguisher" {
  name = "Extinguisher",
  icon = "extinguisher",
  text = "Puts out a fire in the user's or an adjacent square.",
  targets = function()
    return all "fire"
  end,
  can_use = function(_, user, fire)
    return fire:is "fire" and value.within_reach(user, fire), "it takes a fire within reach"
  end,
  use = function(_, _, fire)
    say("The fire at {} goes out.", fire.cell)
    destroy(fire)
  end,
}

scenario_item "boutique-key" { name = "Boutique Key", text = "Opens the boutique.", stand_in = false }
scenario_item "garage-key" { name = "Garage Key", text = "Opens the parking garage." }
scenario_item "emblem-key" { name = "Emblem Key", text = "Opens the doors that bear the S.T.A.R.S. emblem." }
scenario_item "lockpick" { name = "Lockpick", text = "Opens simple locks." }
scenario_item "office-key" { name = "Office Key", text = "Opens the sales office." }
scenario_item "manhole-hook" { name = "Manhole Hook", icon = "wrench", text = "Lifts the cover of the storm drain." }
scenario_item "bezel-key" { name = "Bezel Key", text = "Opens the clock tower's stairwell." }
scenario_item "street-map" { name = "Street Map", icon = "map", text = "Shows which streets are still open." }
scenario_item "wrench" { name = "Wrench", icon = "wrench", text = "Opens a hydrant." }
scenario_item "green-gem" {
  name = "Green Gem",
  icon = "gem",
  ink = "green",
  text = "One of two that open the city hall's gate.",
}
scenario_item "blue-gem" {
  name = "Blue Gem",
  icon = "gem",
  ink = "blue",
  text = "One of two that open the city hall's gate.",
}
scenario_item "radio" { name = "Radio", icon = "radio", text = "Calls for help." }
scenario_item "breaker-handle" { name = "Breaker Handle", icon = "switch", text = "Throws a substation's breaker." }
scenario_item "gold-gear" {
  name = "Gold Gear",
  icon = "gear",
  ink = "yellow",
  text = "Half of what the clock's bell needs.",
}
scenario_item "silver-gear" {
  name = "Silver Gear",
  icon = "gear",
  ink = "grey",
  text = "Half of what the clock's bell needs.",
}

-- Deck C. Each tier unlocks enough scenarios to find the next, in whatever order it comes.

extend.kind "special_item" { defaults = { stand_in = { "tier" } } }

special_item "precinct-key" { name = "Precinct Key", text = "Unlocks R.P.D. 1.", tier = 1 }
special_item "battery" { name = "Battery", icon = "battery", text = "Unlocks Downtown 3.", tier = 1 }
special_item "lighter" {
  name = "Lighter",
  icon = "fire",
  text = "Unlocks Commercial 2, with the Fluid.",
  tier = 1,
  stand_in = true,
}
special_item "lighter-fluid" {
  name = "Lighter Fluid",
  icon = "fuel",
  text = "Unlocks Commercial 2, with the Lighter.",
  tier = 1,
  stand_in = true,
}

special_item "square-crank" {
  name = "Square Crank",
  icon = "wrench",
  text = "Unlocks Commercial 3.",
  tier = 2,
  stand_in = true,
}
special_item "id-card" {
  name = "S.T.A.R.S. ID Card",
  icon = "keycard",
  text = "Unlocks R.P.D. 2.",
  tier = 2,
  stand_in = true,
}
special_item "bolt-cutters" {
  name = "Bolt Cutters",
  icon = "saw",
  text = "Unlocks R.P.D. 3.",
  tier = 2,
  stand_in = true,
}
special_item "fire-hose" { name = "Fire Hose", icon = "water", text = "Unlocks Uptown 3.", tier = 2, stand_in = true }

local PART = "One of the cable car's four parts, which unlock Clock Tower 1."

special_item "power-cable" { name = "Power Cable", icon = "lightning", text = PART, tier = 3 }
special_item "fuse" { name = "Fuse", icon = "chip", text = PART, tier = 3 }
special_item "machine-oil" { name = "Machine Oil", icon = "fuel", text = PART, tier = 3 }
special_item "oil-additive" { name = "Oil Additive", icon = "potion", text = PART, tier = 3 }
