-- This title's weapons, their special icons, and custom weapons.
local answers = require "bots/answers"

extend.kind "weapon" {
  fields = {
    blast = { "boolean", default = false, doc = "Its results may be shared among the enemies in one square." },
    cumbersome = { "boolean", default = false, doc = "It fills two slots." },
    universal = { "boolean", default = false, doc = "It needs no proficiency." },
    restocks = { "boolean", default = true, doc = "It gains ammunition between the scenarios of a campaign." },
  },
}

extend.kind "character" {
  fields = { weapons = { "id:weapon[]", default = { "knife", "handgun" }, doc = "Proficiencies." } },
}

extend.kind "enemy" {
  fields = { weak_to_fire = { "integer", default = 0, doc = "How much more it takes from fire damage." } },
}

extend.value "proficient" {
  base = function(character, weapon)
    for _, id in ipairs(character.weapons) do
      if weapon:is(id) then
        return true
      end
    end
    return weapon.universal
  end,
}

extend.value "takes_slots" {
  base = function(item)
    return item:is "weapon" and item.cumbersome and 2 or item.takes_slots
  end,
}

---@param result table
---@return integer
local function damage_of(result)
  return result.damage or 0
end

---Has the attacker give each result of a blast, whole, to one of the enemies in the target's square.
---@param e table a `hit` event
local function share_out(_, e)
  local shares = {}
  for _, result in ipairs(e.results) do
    local prompt = text(result.push and "Who takes {} damage and a push?" or "Who takes {} damage?", damage_of(result))
    local enemy = choose(e.who, prompt, e.target.at:contents "enemy", {
      verb = "hit",
      hint = answers.blast(shares),
    })
    shares[enemy] = list.join(shares[enemy] or {}, { result })
  end
  e.shares = shares
end

rule "weapon-icons" {
  before "hit" {
    name = "Blast",
    when = function(_, e)
      return e.weapon.blast and e.target.in_play
    end,
    run = share_out,
  },

  before "damage" {
    name = "Fire",
    fire = true,
    target = "enemy",
    run = function(_, e)
      local extra = (e.target --[[@as enemy]]).weak_to_fire
      if extra > 0 then
        say("{} is weak to fire, and takes {} more.", e.target, extra)
      end
      e.amount = e.amount + extra
    end,
  },
}

weapon "shotgun" {
  name = "Shotgun",
  icon = "rifle",
  text = "Range 2, two red dice. A hit deals 1; a strong hit deals 1 and pushes. Blast.",
  range = 2,
  dice = { "red", "red" },
  results = { hit = { damage = 1 }, strong = { damage = 1, push = true } },
  max_ammo = 5,
  blast = true,
  supply = 1,
  stand_in = true,
}

weapon "bowgun" {
  name = "Bowgun",
  icon = "bow",
  text = "Any range, three blue dice. Either hit deals 1. Blast.",
  dice = { "blue", "blue", "blue" },
  results = { hit = { damage = 1 }, strong = { damage = 1 } },
  max_ammo = 6,
  blast = true,
  supply = 1,
  stand_in = { "dice", "results", "blast" },
}

weapon "magnum" {
  name = "Magnum",
  icon = "crosshair",
  text = "Any range, two red dice. A hit deals 2; a strong hit deals 3. Gains nothing between scenarios.",
  dice = { "red", "red" },
  results = { hit = { damage = 2 }, strong = { damage = 3 } },
  max_ammo = 6,
  restocks = false,
  supply = 1,
  stand_in = true,
}

weapon "grenade-launcher" {
  name = "Grenade Launcher",
  icon = "bomb",
  text = "Range 3, two red dice. A hit deals 2; a strong hit deals 2 and pushes. Blast, fire.",
  range = 3,
  dice = { "red", "red" },
  results = { hit = { damage = 2 }, strong = { damage = 2, push = true } },
  max_ammo = 4,
  blast = true,
  fire = true,
  supply = 1,
  stand_in = true,
}

weapon "submachine-gun" {
  name = "Submachine Gun",
  icon = "rifle",
  text = "Any range, one red die. Either hit deals 1. Rapid fire, blast, cumbersome, universal.",
  dice = { "red" },
  results = { hit = { damage = 1 }, strong = { damage = 1 } },
  max_ammo = 20,
  rapid_fire = true,
  blast = true,
  cumbersome = true,
  universal = true,
  supply = 1,
  stand_in = true,
}

weapon "flamethrower" {
  name = "Flamethrower",
  icon = "fire",
  text = "Range 1, two red dice. A hit deals 1; a strong hit deals 2. Blast, fire, cumbersome.",
  range = 1,
  dice = { "red", "red" },
  results = { hit = { damage = 1 }, strong = { damage = 2 } },
  max_ammo = 8,
  blast = true,
  fire = true,
  cumbersome = true,
  supply = 1,
  stand_in = true,
}

weapon "spark-shot" {
  name = "Spark Shot",
  icon = "lightning",
  text = "Range 2, one red die. A hit deals 2 and pushes; a strong hit deals 3 and pushes. Cumbersome.",
  range = 2,
  dice = { "red" },
  results = { hit = { damage = 2, push = true }, strong = { damage = 3, push = true } },
  max_ammo = 8,
  cumbersome = true,
  supply = 1,
  stand_in = true,
}

weapon "rocket-launcher" {
  name = "Rocket Launcher",
  icon = "rocket",
  text = "Any range, two red dice. A hit deals 4; a strong hit deals 6. Blast, cumbersome, universal. "
    .. "Gains nothing between scenarios.",
  dice = { "red", "red" },
  results = { hit = { damage = 4 }, strong = { damage = 6 } },
  max_ammo = 2,
  blast = true,
  cumbersome = true,
  universal = true,
  restocks = false,
  supply = 1,
  stand_in = true,
}

-- A custom weapon is `like` its standard form, so it shares its dial, ammunition and proficiency.
-- It has no card of its own in the box's count: it is taken to be the back of its parts.
kind "parts" {
  is = "item",
  fields = { upgrades = "id:weapon", into = "id:weapon" },
  defaults = {
    deck = "deck-b",
    icon = "wrench",
    targets = function(self, user)
      return user:contents(self.upgrades)
    end,
    can_use = function(self, user, weapon)
      return weapon.at == user and weapon.def == self.upgrades, "the {} do not fit that", self
    end,
    use = function(self, user, weapon)
      say("The {} becomes a {}.", weapon, create(self.into, user, { ammo = weapon.ammo }))
      destroy(weapon)
      destroy(self)
    end,
  },
}

parts "handgun-parts" {
  name = "Handgun Parts",
  text = "Turns a Handgun into a Custom Handgun, without reloading it.",
  upgrades = "handgun",
  into = "custom-handgun",
  supply = 1,
  stand_in = true,
}

weapon "custom-handgun" {
  like = "handgun",
  name = "Custom Handgun",
  text = "Any range, one blue die. A hit deals 1; a strong hit deals 1 and pushes. Rapid fire.",
  results = { hit = { damage = 1 }, strong = { damage = 1, push = true } },
  supply = 0,
  stand_in = true,
}

parts "shotgun-parts" {
  name = "Shotgun Parts",
  text = "Turns a Shotgun into a Custom Shotgun, without reloading it.",
  upgrades = "shotgun",
  into = "custom-shotgun",
  supply = 1,
  stand_in = true,
}

weapon "custom-shotgun" {
  like = "shotgun",
  name = "Custom Shotgun",
  text = "Range 2, two red dice. A hit deals 1 and pushes; a strong hit deals 2 and pushes. Blast.",
  results = { hit = { damage = 1, push = true }, strong = { damage = 2, push = true } },
  supply = 0,
}
