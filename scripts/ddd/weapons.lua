-- Weapons and ammunition: 23 cards of the deck's 48. The book prints what is special about each, but few numbers.

---A modifier's condition: the value is being read for an attack with this very card.
---@param self weapon
---@param weapon? weapon
---@return boolean
local function is_used(self, _, weapon)
  return weapon == self
end

weapon "fire-axe" {
  name = "Fire Axe",
  text = "For 1 AP, it removes a burn marker from the holder's room.",
  icon = "axe",
  icons = { "red", "white" },
  dice = 3,
  douses = 1,
  copies = 1,
}

weapon "combat-knife" {
  name = "Combat Knife",
  icons = { "green", "purple" },
  dice = 2,
  copies = 2,
  icon = "knife",
  text = "It attacks monsters in the same room.",
}

weapon "baseball-bat" {
  name = "Baseball Bat",
  text = "Its knockback moves nothing, but floors a zombie. Any other knockback in that turn then kills the zombie.",
  icon = "club",
  icons = { "orange", "yellow" },
  dice = 3,
  copies = 1,
  forbid "knockback" { weapon = "self", target = "brute", reason = "the bat moves no creature or nemesis" },
  instead "knockback" {
    name = "Flooring",
    weapon = "self",
    target = "walker",
    when = function(_, e)
      return not e.target.floored
    end,
    run = function(_, e)
      e.target.floored = true
      say("A {} is floored.", e.target)
    end,
  },
}

weapon "handgun" {
  name = "Handgun",
  icons = { "blue", "yellow" },
  dice = 2,
  range = 1,
  ammo = 8,
  copies = 2,
  icon = "pistol",
  text = "It attacks monsters in sight. Aims add range.",
}

weapon "automatic" {
  name = "Automatic",
  text = "Every hit counts double.",
  icon = "rifle",
  icons = { "red", "purple" },
  hands = 2,
  dice = 3,
  range = 2,
  ammo = 6,
  copies = 2,
  stand_in = { "icons", "hands", "copies", "dice", "ammo" },
  modify "hit_factor" { when = is_used, multiply = 2 },
}

weapon "shotgun" {
  name = "Shotgun",
  text = "Every aim is one more hit, but adds no range without a Laser Sight.",
  icon = "rifle",
  icons = { "orange", "green" },
  hands = 2,
  dice = 3,
  range = 1,
  ammo = 6,
  copies = 3,
  modify "aim_hits" { when = is_used, add = 1 },
  modify "loose_aim_hits" { when = is_used, add = 1 },
  modify "aim_range" { when = is_used, set = 0 },
}

weapon "sniper-rifle" {
  name = "Sniper Rifle",
  text = "Each aim that goes with a success adds a hit as well as range.",
  icon = "crosshair",
  icons = { "blue", "white" },
  hands = 2,
  dice = 3,
  range = 3,
  ammo = 6,
  copies = 2,
  modify "aim_hits" { when = is_used, add = 1 },
}

-- The box has seven starting cards, and the book names five. These stand in for the others.
weapon "spare-crowbar" {
  name = "Crowbar",
  text = "Each knockback may push 2 rooms.",
  icon = "club",
  icons = { "blue", "orange" },
  dice = 3,
  stand_in = true,
  modify "push_rooms" { when = is_used, min = 2 },
}

weapon "spare-nail-gun" {
  name = "Nail Gun",
  text = "No ammunition card fits it, but the Ammo Reserve does.",
  icon = "pistol",
  icons = { "green", "red" },
  dice = 3,
  range = 1,
  ammo = 4,
  stand_in = true,
}

kind "ammunition" {
  is = "item",
  fields = { loads = "id:weapon", cubes = 4 },
  defaults = {
    text = "Adds its cubes to a matching weapon, up to 8.",
    stand_in = { "icons", "copies", "cubes" },
    targets = function(self, user)
      return user:contents(self.loads)
    end,
    can_use = function(self, _, weapon)
      return can.reload { weapon = weapon, cubes = self.cubes }
    end,
    use = function(self, _, weapon)
      emit.reload { weapon = weapon, cubes = self.cubes }
    end,
    caption = function(self)
      return text("{} {} [{}]", self.name, self.cubes, table.concat(self.icons, " "))
    end,
  },
}

ammunition "handgun-ammo" { name = "Handgun Ammo", icons = { "red", "green" }, loads = "handgun", copies = 4 }
ammunition "automatic-ammo" { name = "Automatic Ammo", icons = { "yellow", "white" }, loads = "automatic", copies = 2 }
ammunition "shotgun-ammo" { name = "Shotgun Ammo", icons = { "blue", "purple" }, loads = "shotgun", copies = 2 }
ammunition "rifle-ammo" { name = "Rifle Ammo", icons = { "orange", "purple" }, loads = "sniper-rifle", copies = 2 }
