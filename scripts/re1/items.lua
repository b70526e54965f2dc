-- This title's items. Weapons are in weapons.lua, and the Lighter is in kerosene.lua.
-- The book counts the cards of each deck, but not the copies of each card: every `supply` is a guess within its totals.

rule "item-deck-a" { modify "refills" { of = "deck-a", set = true } }

-- Defence items

event "defend" {
  doc = "A defence item is discarded, and turns a failed evade roll into a passed one.",
  fields = { who = "character", item = "defence", enemy = "enemy" },
  resolve = function(e)
    say("{} fends {} off with the {}.", e.who, e.enemy, e.item)
    e.item:discard()
    emit.damage { target = e.enemy, amount = e.item.damage, source = e.item }
  end,
}

kind "defence" {
  doc = "An item that takes no action, and is played when its holder fails to evade a nearby enemy.",
  is = "item",
  fields = { damage = { "integer", default = 0, doc = "What it deals to the attacker." } },
  defaults = { icon = "shield" },
  after "evade" {
    name = "Fend off",
    who = "holder",
    passed = false,
    may = function(self)
      return text("Discard the {} to evade after all?", self)
    end,
    when = function(self, e)
      local attack = current "enemy_attack"
      return attack
        and attack.target == e.who
        and value.within_reach(e.who, attack.enemy)
        and can.defend { who = e.who, item = self, enemy = attack.enemy }
    end,
    run = function(self, e)
      e.passed = true
      emit.defend {
        who = e.who,
        item = self,
        enemy = (current "enemy_attack" --[[@as event.enemy_attack]]).enemy,
      }
    end,
  },
}

-- Deck A

defence "dagger" {
  name = "Dagger",
  icon = "knife",
  text = "Discard it after failing to evade a nearby enemy, and the evade passes.",
  supply = 3,
}

defence "stun-gun" {
  name = "Stun Gun",
  icon = "lightning",
  text = "Discard it after failing to evade a nearby enemy: the evade passes, and the enemy takes 2.",
  damage = 2,
  supply = 2,
  rare = true,
  stand_in = true,
}

extend.recovery "green-herb" { supply = 7 }
extend.recovery "red-herb" { supply = 2 }
extend.ammunition "handgun-bullets" { supply = 8 }

---Declares invented ammunition.
---@param id string
---@param name string
---@param fields table
local function rounds(id, name, fields)
  fields.name, fields.stand_in = name, true
  ammunition(id)(fields)
end

rounds("shotgun-shells", "Shotgun Shells", { text = "Adds 4 to a Shotgun.", loads = "shotgun", rounds = 4, supply = 3 })
rounds("grenade-shells", "Grenade Shells", {
  text = "Adds 3 to a Grenade Launcher.",
  loads = "grenade-launcher",
  rounds = 3,
  supply = 2,
  rare = true,
})
rounds("magnum-rounds", "Magnum Rounds", {
  text = "Adds 3 to a Magnum.",
  loads = "magnum",
  rounds = 3,
  supply = 2,
  rare = true,
})

-- Deck B

extend.kind "scenario_item" { defaults = { stand_in = true } }

scenario_item "power-key" { name = "Power Key", text = "Opens the doors that bear its lock.", stand_in = false }
scenario_item "sword-key" { name = "Sword Key", text = "Opens the doors that bear a sword.", stand_in = false }
scenario_item "armour-key" { name = "Armour Key", text = "Opens the doors that bear a suit of armour." }
scenario_item "shield-key" { name = "Shield Key", text = "Opens the doors that bear a shield." }
scenario_item "helmet-key" { name = "Helmet Key", text = "Opens the doors that bear a helmet." }
scenario_item "old-key" { name = "Old Key", text = "Opens simple locks." }
scenario_item "serum" { name = "Serum", icon = "syringe", text = "An antidote to snake venom." }
scenario_item "red-gem" { name = "Red Gem", icon = "gem", text = "The stag's left eye." }
scenario_item "yellow-gem" { name = "Yellow Gem", icon = "gem", text = "The stag's right eye." }
scenario_item "square-crank" { name = "Square Crank", text = "Winds up the sluice gate." }
scenario_item "hex-crank" { name = "Hex Crank", text = "Turns the door of the lift chamber." }
scenario_item "weedkiller" { name = "Weedkiller", icon = "syringe", text = "Enough for one very large root." }
scenario_item "data-disk" { name = "Data Disk", icon = "chip", text = "The laboratory's terminals ask for it." }

item "padded-vest" {
  name = "Padded Vest",
  icon = "shield",
  text = "The first damage that its holder takes in each scenario is 1 less.",
  deck = "deck-b",
  stand_in = true,
  before "damage" {
    target = "holder",
    limit = "once per scenario",
    run = function(self, e)
      say("The {} takes the edge off it.", self)
      e.amount = e.amount - 1
    end,
  },
}

item "fuel-canteen" {
  name = "Fuel Canteen",
  icon = "fuel",
  text = "Its holder gains 2 kerosene at the start of each scenario, up to their limit.",
  deck = "deck-b",
  stand_in = true,
  after "set_up" {
    run = function(self)
      self.at:gain_kerosene(2)
    end,
  },
}

defence "flash-grenade" {
  name = "Flash Grenade",
  icon = "bomb",
  text = "Discard it after failing to evade a nearby enemy: the evade passes, and the enemy takes 3.",
  deck = "deck-b",
  damage = 3,
  stand_in = true,
}

recovery "first-aid-box" {
  name = "First-Aid Box",
  text = "Heals the user or a nearby character by 4. It cannot stand anyone up.",
  deck = "deck-b",
  heals = 4,
  stand_in = true,
}

-- Deck C. Each tier unlocks enough scenarios to find the next, in whatever order it comes.

extend.kind "special_item" {
  fields = { needed_in = { "id:location?", doc = "The scenario that cannot be completed without it." } },
}

special_item "music-notes" {
  name = "Music Notes",
  icon = "note",
  text = "Unlocks 1st Floor West B, and is needed to complete it.",
  tier = 1,
  needed_in = "west-1b",
  stand_in = { "tier" },
}

special_item "dog-whistle" {
  name = "Dog Whistle",
  icon = "dog",
  text = "Unlocks 2nd Floor West B, and is needed to complete it.",
  tier = 1,
  needed_in = "west-2b",
  stand_in = { "tier" },
}

local MASK, SEAL = "One of the four masks that unlock Crypts A.", "One of the four seals that unlock Crypts B."
local ESCAPE = "One of the three things that unlock the Helipad."

for _, card in ipairs {
  { "eyeless-mask", "Eyeless Mask", 1, MASK, "mask" },
  { "noseless-mask", "Noseless Mask", 2, MASK, "mask" },
  { "mouthless-mask", "Mouthless Mask", 2, MASK, "mask" },
  { "blank-mask", "Blank Mask", 2, MASK, "mask" },
  { "wolf-seal", "Wolf Seal", 2, SEAL, "medal" },
  { "eagle-seal", "Eagle Seal", 3, SEAL, "medal" },
  { "stone-seal", "Stone Seal", 3, SEAL, "medal" },
  { "metal-seal", "Metal Seal", 3, SEAL, "medal" },
  { "master-key", "Master Key", 4, ESCAPE, "key" },
  { "fuse-unit", "Fuse Unit", 4, ESCAPE, "chip" },
  { "signal-rockets", "Signal Rockets", 4, ESCAPE, "rocket" },
} do
  special_item(card[1]) { name = card[2], icon = card[5], tier = card[3], text = card[4], stand_in = true }
end
