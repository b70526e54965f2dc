-- This title's dice and weapons. The book names every weapon here, but prints only the Knife and the Handgun.

extend.die "blue" { faces = { "low", "middle", "top", "hit", "strong", "special" } }
extend.die "red" { faces = { "hit", "hit", "strong", "strong", "special", "miss" } }

rule "weapon-icons" {
  before "hit" {
    name = "Burst",
    when = function(_, e)
      return e.target.in_play and list.find(e.results, function(result)
        return result.burst
      end)
    end,
    run = function(_, e)
      local shares = {}
      for _, enemy in ipairs(e.target.at:contents "enemy") do
        shares[enemy] = e.results
      end
      e.shares, e.together = shares, true
    end,
  },
}

extend.weapon "knife" { supply = 4 }
extend.weapon "handgun" { supply = 4 }

weapon "eagle" {
  like = "handgun",
  name = "Eagle 6.0",
  text = "Any range, one blue die. A strong hit deals 1; a special hit deals 2; a hit pushes. Rapid fire.",
  results = { hit = { push = true }, strong = { damage = 1 }, special = { damage = 2 } },
  supply = 1,
  stand_in = true,
}

weapon "shotgun" {
  name = "Shotgun",
  icon = "rifle",
  text = "Range 2, two red dice. A hit deals 1; a strong hit deals 1 and bursts; a special hit pushes.",
  range = 2,
  dice = { "red", "red" },
  results = { hit = { damage = 1 }, strong = { damage = 1, burst = true }, special = { push = true } },
  max_ammo = 7,
  supply = 2,
  stand_in = true,
}

weapon "western-custom" {
  like = "shotgun",
  name = "Western Custom M37",
  text = "Range 3, two red dice. A hit deals 1; a strong hit deals 1 and bursts; a special hit deals 2.",
  range = 3,
  results = { hit = { damage = 1 }, strong = { damage = 1, burst = true }, special = { damage = 2 } },
  max_ammo = 6,
  supply = 1,
}

weapon "assault-rifle" {
  name = "Assault Rifle",
  icon = "rifle",
  text = "Any range, one red die. A hit or a strong hit deals 1; a special hit pushes. Rapid fire.",
  dice = { "red" },
  results = { hit = { damage = 1 }, strong = { damage = 1 }, special = { push = true } },
  max_ammo = 20,
  rapid_fire = true,
  supply = 1,
  stand_in = true,
}

weapon "grenade-launcher" {
  name = "Grenade Launcher",
  icon = "bomb",
  text = "Range 3, one red die. A hit deals 2, and a strong or special hit 3. All three burst.",
  range = 3,
  dice = { "red" },
  results = {
    hit = { damage = 2, burst = true },
    strong = { damage = 3, burst = true },
    special = { damage = 3, burst = true },
  },
  max_ammo = 4,
  supply = 2,
  stand_in = true,
}

weapon "magnum" {
  name = "Magnum",
  icon = "crosshair",
  text = "Any range, one red die. A hit deals 3, a strong hit 4 and a special hit 5.",
  dice = { "red" },
  results = { hit = { damage = 3 }, strong = { damage = 4 }, special = { damage = 5 } },
  max_ammo = 4,
  supply = 1,
  stand_in = true,
}
