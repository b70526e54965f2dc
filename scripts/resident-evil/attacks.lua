-- Weapons, and attacks by characters.
local answers = require "bots/answers"

kind "weapon" {
  is = "item",
  fields = {
    range = { "integer?", doc = "Left out, the weapon reaches anything in sight." },
    dice = "id:die[]",
    results = { "table", doc = "For each face that hits, `{ damage = N, push = true }` or a part of that." },
    max_ammo = { "integer?", doc = "Left out, the weapon needs no ammunition." },
    ammo = "integer?",
    rapid_fire = false,
    fire = { "boolean", default = false, doc = "Its damage is fire damage." },
  },
  defaults = {
    deck = "deck-b",
    icon = "pistol",
    init = function(self)
      self.ammo = self.ammo or self.max_ammo
    end,
    caption = function(self)
      return self.ammo and text("{} {}/{}", self, self.ammo, self.max_ammo) or text("{}", self)
    end,
  },
  methods = {
    ---Adds ammunition. What does not fit is lost.
    ---@param self weapon
    ---@param rounds integer
    reload = function(self, rounds)
      self.ammo = math.min(self.max_ammo, self.ammo + math.max(rounds, 0))
      say("The {} holds {}.", self, self.ammo)
    end,

    ---Whether a character can attack something with it.
    ---@param self weapon
    ---@param character character
    ---@param target entity
    ---@param shots integer
    ---@return boolean, string? reason, any ...
    can_attack = function(self, character, target, shots)
      local ammo = self.ammo
      if not value.proficient(character, self) then
        return false, "{} is not proficient with the {}", character, self
      elseif ammo and ammo < shots then
        return false, ammo == 0 and "the {} is empty" or "the {} holds only {}", self, ammo
      elseif character.at:has "enemy" and not (target.at == character.at and target:is "enemy") then
        return false, "an enemy in {}'s own square must be the target", character
      end
      return character:reaches(target, self.range)
    end,
  },
}

weapon "knife" {
  name = "Knife",
  icon = "knife",
  text = "Range 1, one blue die, no ammunition. A strong hit deals 1; a hit pushes.",
  range = 1,
  dice = { "blue" },
  results = { hit = { push = true }, strong = { damage = 1 } },
  stand_in = { "dice", "results" },
}

weapon "handgun" {
  name = "Handgun",
  icon = "pistol",
  text = "Any range, one blue die. A strong hit deals 1; a hit pushes. Rapid fire: x2 or x3 dice and rounds.",
  dice = { "blue" },
  results = { hit = { push = true }, strong = { damage = 1 } },
  max_ammo = 15,
  rapid_fire = true,
  stand_in = { "results" },
}

-- Rapid fire is typed after the weapon, as the number of rounds.
local RAPID_FIRE = { "x2", "x3" }
local SHOTS = { x2 = 2, x3 = 3 }

value "hit_result" {
  doc = "What a weapon makes of the face given as the context: one of its `results`, or nothing for a miss.",
  -- Where the dice have a special face, it is a hit with any weapon, but does nothing unless the weapon lists it.
  base = function(weapon, face)
    return weapon.results[face] or face == "special" and {} or nil
  end,
}

event "attack" {
  doc = "A character attacks. Afterwards `faces` lists what was rolled, and `struck` the enemies that were hit.",
  fields = {
    who = "character",
    target = "enemy",
    weapon = "weapon",
    shots = 1,
    point_blank = "boolean",
    faces = { "string[]", default = {} },
    struck = { "enemy[]", default = {} },
  },
  resolve = function(e)
    local weapon = e.weapon
    say("{} attacks {} with the {}.", e.who, e.target, weapon)
    weapon.ammo = weapon.ammo and math.max(0, weapon.ammo - math.max(e.shots, 0))
    e.faces = roll(list.join(weapon.dice, list.times("blue", e.shots - 1)), e.who, "attack")
    local results = list.map(e.faces, function(face)
      return value.hit_result(weapon, face)
    end)
    if #results == 0 then
      say "The attack misses."
    else
      e.struck = emit.hit({ who = e.who, weapon = weapon, target = e.target, results = results }).struck
    end
  end,
}

-- The books give a roll's results no order, so the attacker chooses. A push may be declined, so offering it first
-- loses nothing. But for most enemies it would only be one more question about a model that is about to go.
value "pushed_first" {
  doc = "Whether an enemy's pushes are offered before its damage, because it matters where it dies.",
  base = false,
}

---@param result table
---@return integer
local function damage_of(result)
  return result.damage or 0
end

---Offers the attacker each push among an enemy's results.
---@param attacker character
---@param enemy enemy
---@param results table[]
local function offer_pushes(attacker, enemy, results)
  for _, result in ipairs(results) do
    if result.push and enemy.in_play then
      push(enemy, attacker, { may = true, hint = answers.square(enemy) })
    end
  end
end

---@param e event.hit
local function deal_out(e)
  local shares, pushed = e.shares or { [e.target] = e.results }, {}
  for enemy, results in pairs(shares) do
    e.struck = list.join(e.struck, { enemy })
    pushed[enemy] = value.pushed_first(enemy)
    offer_pushes(e.who, enemy, pushed[enemy] and results or {})
  end
  local function wound()
    for enemy, results in pairs(shares) do
      emit.damage { target = enemy, amount = list.sum(results, damage_of), source = e.weapon, fire = e.weapon.fire }
    end
  end
  if e.together then
    at_once(wound)
  else
    wound()
  end
  for enemy, results in pairs(shares) do
    offer_pushes(e.who, enemy, pushed[enemy] and {} or results)
  end
end

event "hit" {
  doc = "The results of a successful attack are dealt out. An area weapon's `before` hook fills `shares`.",
  fields = {
    who = "character",
    weapon = "weapon",
    target = "enemy",
    results = "table[]",
    shares = { "table?", doc = "For each enemy, the results that it takes. Left out, the target takes all." },
    together = { "boolean", default = false, doc = "Nobody dies until all have taken their damage." },
    struck = { "enemy[]", default = {} },
  },
  can = function(e)
    return e.target.in_play, "{} is gone", e.target
  end,
  resolve = deal_out,
}

rule "harmless-hits" {
  after "hit" {
    name = "A harmless hit",
    when = function(_, e)
      return not list.find(e.results, next)
    end,
    run = function()
      say "It hits, but does no harm."
    end,
  },
}

value "proficient" { doc = "Whether a character may attack with the weapon given as the context.", base = true }

---The event that an attack action raises.
---@param character character
---@param enemy enemy
---@param weapon weapon
---@param burst? string
---@return table
local function attack_on(character, enemy, weapon, burst)
  return {
    who = character,
    target = enemy,
    weapon = weapon,
    shots = SHOTS[burst],
    point_blank = enemy.at == character.at,
  }
end

---Asks the rules about an attack that the weapon allows, or else passes the weapon's refusal on.
---@param character character
---@param enemy enemy
---@param weapon weapon
---@param burst? string
---@param allowed boolean
---@return boolean, string? reason, any ...
local function then_ask(character, enemy, weapon, burst, allowed, ...)
  if not allowed then
    return false, ...
  end
  return can.attack(attack_on(character, enemy, weapon, burst))
end

action "attack" {
  label = function(_, _, _, burst)
    return burst and "Attack {} with the {}, rapid fire {}" or "Attack {} with the {}"
  end,
  args = {
    pick("enemy", function(character)
      return visible(character, "enemy")
    end),
    pick("weapon", function(character)
      return character:contents "weapon"
    end),
    pick("string?", function(_, _, weapon)
      return weapon.rapid_fire and RAPID_FIRE or nil
    end),
  },
  can = function(character, enemy, weapon, burst)
    return then_ask(character, enemy, weapon, burst, weapon:can_attack(character, enemy, SHOTS[burst] or 1))
  end,
  run = function(character, enemy, weapon, burst)
    emit.attack(attack_on(character, enemy, weapon, burst))
  end,
}
