-- The four main characters. Only Jill's starting items are pictured. The support characters are in reserve.lua.
local answers = require "bots/answers"

extend.ruleset "resident-evil" { party = { "jill", "chris" } }

---A character's starting items.
---@param extra? string
---@return string[]
local function kit(extra)
  return { "knife", "handgun", "first-aid-spray", extra }
end

character "jill" {
  name = "Jill",
  icon = "woman",
  ink = "blue",
  text = "Master of Unlocking: she can use a key that any character holds. "
    .. "Fighting Spirit: when an encounter card with the S.T.A.R.S. symbol is drawn, everyone on her tile heals 1.",
  evade = 2,
  slots = 8,
  kerosene_limit = 3,
  starts_with = kit(),
  stand_in = { "text" },
  modify "has_key" {
    name = "Master of Unlocking",
    of = "self",
    when = function(_, _, door)
      return #all(door.lock, party()) > 0
    end,
    set = true,
  },
  after "encounter_drawn" {
    name = "Fighting Spirit",
    when = function(self, e)
      return self.tile and list.has(e.card.symbols, "stars")
    end,
    run = function(self)
      local hurt = list.filter(self.tile:all "character", function(character)
        return can.heal { target = character, amount = 1, source = self }
      end)
      if #hurt > 0 then
        say("The card's S.T.A.R.S. symbol stirs {}'s Fighting Spirit.", self)
      end
      for _, character in ipairs(hurt) do
        emit.heal { target = character, amount = 1, source = self }
      end
    end,
  },
}

character "chris" {
  name = "Chris",
  icon = "man",
  ink = "green",
  text = "Headshot: his kills with 2 or more damage decapitate. "
    .. "Survivor: after he uses a defence item, it returns to him on an encounter roll of 4 to 6.",
  evade = 2,
  slots = 6,
  kerosene_limit = 4,
  starts_with = kit "lighter",
  stand_in = { "starts_with", "text" },
  modify "decapitates" {
    name = "Headshot",
    when = function(self, weapon, damage)
      return weapon.at == self and damage >= 2
    end,
    set = true,
  },
  after "defend" {
    name = "Survivor",
    who = "self",
    run = function(self, e)
      if list.has({ 4, 5, 6 }, roll("encounter", self, "survivor")) then
        emit.gain { who = self, item = e.item }
      end
    end,
  },
}

extend.kind "character" { fields = { has_tended = { "boolean", default = false, doc = "Field Medic is used up." } } }

---Every use that a character could make of a recovery item, under the id that its action has.
---@param medic character
---@return table[]
local function treatments(medic)
  local options, listed = {}, {}
  for _, item in ipairs(medic:contents "recovery") do
    for _, patient in ipairs(item:targets(medic)) do
      local use = { who = medic, item = item, target = patient }
      local id = ("use %s %s"):format(item:is "mixture" and item.id or item.def, patient.id)
      if not listed[id] and can.use_item(use) then
        options[#options + 1] = { id = id, label = text("Use {} on {}", item:caption(), patient), value = use }
        listed[id] = true
      end
    end
  end
  return options
end

---The last action ends the phase, so the free use is offered once more, if anyone is there to be helped.
---@param medic character
local function tend_at_last(medic)
  local use = choose(medic, "Field Medic: use a recovery item before the phase ends?", function()
    return treatments(medic)
  end, { none = "No", hint = answers.last_treatment })
  if use then
    emit.use_item(use)
  end
end

character "rebecca" {
  name = "Rebecca",
  icon = "doctor",
  ink = "magenta",
  text = "Field Medic: once a turn she uses a recovery item at no action. "
    .. "Specialist Training: each recovery item that she uses heals 1 more.",
  evade = 2,
  slots = 6,
  kerosene_limit = 4,
  starts_with = kit "lighter",
  stand_in = { "starts_with", "text" },
  modify "use_cost" {
    name = "Field Medic",
    of = "self",
    when = function(self, _, item)
      return item:is "recovery" and not self.has_tended
    end,
    set = 0,
  },
  after "use_item" {
    name = "Field Medic is used",
    who = "self",
    item = "recovery",
    run = function(self)
      self.has_tended = true
    end,
  },
  before "end of actions" {
    name = "Field Medic after the last action",
    actor = "self",
    when = function(self)
      return self.actions <= 0 and not self.has_tended and self:standing()
    end,
    run = tend_at_last,
  },
  before "start of turn" {
    name = "Field Medic is ready",
    actor = "self",
    run = function(self)
      self.has_tended = false
    end,
  },
  modify "heals" {
    name = "Specialist Training",
    when = function(self)
      local e = current "use_item"
      return e and e.who == self
    end,
    add = 1,
  },
}

character "barry" {
  name = "Barry",
  icon = "cowboy",
  ink = "orange",
  text = "Get Away From Me!: when he fails to evade, he may push every enemy in his square. "
    .. "Accurate: with the Handgun, his special hits count as strong hits.",
  evade = 1,
  slots = 6,
  kerosene_limit = 2,
  starts_with = kit "dagger",
  stand_in = { "starts_with", "text" },
  modify "pushes_all" { name = "Get Away From Me", of = "self", set = true },
  modify "hit_result" {
    name = "Accurate",
    of = "handgun",
    when = function(self, weapon, face)
      return weapon.at == self and face == "special"
    end,
    set = function(_, weapon)
      return weapon.results.strong
    end,
  },
  -- A value is pure, and so cannot write to the log.
  before "hit" {
    name = "Accurate: the log",
    who = "self",
    weapon = "handgun",
    when = function()
      local attack = current "attack"
      return attack and list.has(attack.faces, "special")
    end,
    run = function(self)
      say("{} is accurate: a special hit counts as a strong one.", self)
    end,
  },
}
