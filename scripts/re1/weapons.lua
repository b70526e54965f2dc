-- This title's dice and weapons. The book prints only the Knife and the Handgun, and the symbols of the others.
-- A weapon reaches anything in sight, unless it has Limited Range, which is `range = 1`.

extend.die "blue" { faces = { "low", "middle", "top", "hit", "strong", "special" } }
extend.die "red" { faces = { "hit", "hit", "strong", "special", "miss", "miss" } }

extend.kind "weapon" { fields = { decapitates = { "boolean", default = false, doc = "Its kills leave no corpse." } } }

value "decapitates" { doc = "Whether a weapon's kill ignores Tough Hide. The context is the damage dealt." }

---@param result table
---@return boolean
local function covers_area(result)
  return result.area
end

rule "area-of-effect" {
  before "hit" {
    priority = "just-ahead",
    when = function(_, e)
      return e.target.in_play and list.find(e.results, covers_area)
    end,
    run = function(_, e)
      local shares = {}
      for _, enemy in ipairs(e.target.at:contents "enemy") do
        shares[enemy] = enemy == e.target and e.results or list.filter(e.results, covers_area)
      end
      e.shares = shares
    end,
  },
}

weapon "shotgun" {
  name = "Shotgun",
  icon = "rifle",
  text = "Two red dice. A hit deals 1; a strong hit deals 1 to the whole square; a special hit deals 2.",
  dice = { "red", "red" },
  results = { hit = { damage = 1 }, strong = { damage = 1, area = true }, special = { damage = 2 } },
  max_ammo = 6,
  stand_in = true,
}

weapon "assault-shotgun" {
  like = "shotgun",
  name = "Assault Shotgun",
  text = "A Shotgun that holds 8. Decapitation.",
  max_ammo = 8,
  decapitates = true,
}

weapon "derringer" {
  name = "Derringer",
  text = "Limited range, two red dice. Each hit deals 2. It holds 2, and no item loads it.",
  range = 1,
  dice = { "red", "red" },
  results = { hit = { damage = 2 }, strong = { damage = 2 }, special = { damage = 2 } },
  max_ammo = 2,
  stand_in = true,
}

weapon "grenade-launcher" {
  name = "Grenade Launcher",
  icon = "bomb",
  text = "One red die. A hit deals 2 and any other hit 3, to the whole square.",
  dice = { "red" },
  results = {
    hit = { damage = 2, area = true },
    strong = { damage = 3, area = true },
    special = { damage = 3, area = true },
  },
  max_ammo = 6,
  stand_in = true,
}

weapon "magnum" {
  name = "Magnum",
  icon = "crosshair",
  text = "One red die. A hit deals 3, a strong hit 4 and a special hit 5. Decapitation.",
  dice = { "red" },
  results = { hit = { damage = 3 }, strong = { damage = 4 }, special = { damage = 5 } },
  max_ammo = 6,
  decapitates = true,
  stand_in = true,
}

burner "flamethrower" {
  name = "Flamethrower",
  icon = "fire",
  text = "Limited range, two red dice. Each hit deals 1 to the whole square. Decapitation. Kerosene fuelled.",
  range = 1,
  dice = { "red", "red" },
  results = {
    hit = { damage = 1, area = true },
    strong = { damage = 1, area = true },
    special = { damage = 1, area = true },
  },
  max_ammo = 9,
  decapitates = true,
  stand_in = true,
}
