-- The survivor boards: energy, action points, experience and skills. The skills themselves are in skills.lua.
local ask = require "questions"
local rooms = require "rooms"

local MOST_XP = 10

option "fewer-actions" { doc = "Harder: 2 or 3 survivors use the 3-AP side of their boards." }

kind "survivor" {
  is = "figure",
  unique = true,
  fields = {
    weapon = { "id:weapon", doc = "The starting card." },
    ability = { "id:skill", doc = "The special ability, which is never lost." },
    skills = { "id:skill[]", doc = "The four that can be bought, from left to right." },
    prices = { "integer[]", default = { 3, 4, 5, 6 }, doc = "The XP that each skill costs." },
    entrap_rate = { "integer", default = 2, doc = "The dice that this survivor adds to an escape." },
    energy = { "integer", default = 8, doc = "Wounds that are left until the skull." },
    small_party_track = { "integer[]", default = { 2, 2, 3, 3, 3, 4, 4, 4 }, doc = "The AP at each energy, from 1." },
    large_party_track = { "integer[]", default = { 1, 2, 2, 2, 3, 3, 3, 3 }, doc = "The same, with 4 or 5 players." },
    ap = 0,
    xp = 0,
  },
  defaults = {
    ink = "blue",
    stand_in = { "prices", "entrap_rate", "energy", "small_party_track", "large_party_track" },
  },
  methods = {
    ---@param self survivor
    ---@return integer
    wounds = function(self)
      return definition(self.def).energy - self.energy
    end,

    ---@param self survivor
    ---@param room cell
    ---@param how? string
    step = function(self, room, how)
      say("{} {} to the {}.", self, how == "fear" and "flees" or how and "gets away" or "moves", room)
      move(self, room, how)
    end,

    ---Whether a retreat or fear could take this survivor out of the room.
    ---@param self survivor
    ---@param how? string
    ---@return boolean
    can_leave = function(self, how)
      return not self:has "entrap-token" and #rooms.open_to(self, how or "retreat") > 0
    end,

    ---Steps into an adjoining room of the player's choice.
    ---@param self survivor
    ---@param how string
    flee = function(self, how)
      local about = { question = "flight", who = self }
      local room = ask.one(self, about, text("Where does {} go?", self), rooms.open_to(self, how), { verb = "to" })
      if room then
        self:step(room, how)
      end
    end,

    ---The skills that are neither owned nor lost to decay.
    ---@param self survivor
    ---@return string[]
    learnable = function(self)
      return list.filter(self.skills, function(skill)
        return not self:has(skill) and list.index(self.skills, skill) <= #self.skills - self.decay
      end)
    end,

    ---@param self survivor
    ---@param skill string
    ---@return integer
    price = function(self, skill)
      return self.prices[list.index(self.skills, skill)]
    end,
  },
}

survivor "leo" {
  name = "Leo",
  text = "Leo Friedkin, a firefighter.",
  symbol = "Le",
  icon = "worker",
  ink = "orange",
  weapon = "fire-axe",
  ability = "fire-walk",
  skills = { "sneak", "medic", "firefighter", "protection" },
  entrap_rate = 3,
}

survivor "jack" {
  name = "Jack",
  text = "Jack Fulci, who deals in weapons.",
  symbol = "Ja",
  icon = "cowboy",
  ink = "yellow",
  weapon = "handgun",
  ability = "quick-draw",
  skills = { "backpacker", "handgun-expert", "spare-ammo", "deadeye" },
}

survivor "nina" {
  name = "Nina",
  text = "Nina Argento, a nurse.",
  symbol = "Ni",
  icon = "doctor",
  ink = "cyan",
  weapon = "combat-knife",
  ability = "nursing",
  skills = { "knife-expert", "shotgun-expert", "virus-resistance", "eternal-bandage" },
}

survivor "bruce" {
  name = "Bruce",
  text = "Bruce Romero, once a bodyguard.",
  symbol = "Br",
  icon = "agent",
  weapon = "handgun",
  ability = "teamwork",
  skills = { "coordinator", "searcher", "sharpshooter", "handgun-expert" },
  entrap_rate = 3,
}

survivor "lucy" {
  name = "Lucy",
  text = "Lucy Chang, a student.",
  symbol = "Lu",
  icon = "woman",
  ink = "magenta",
  weapon = "baseball-bat",
  ability = "hacking",
  skills = { "searcher", "mighty-blow", "tech-wizard", "coordinator" },
}

value "action_points" {
  doc = "The AP that a survivor's energy allows.",
  base = function(survivor)
    local track = #party() <= 3 and not game.fewer_actions and survivor.small_party_track or survivor.large_party_track
    return track[math.min(survivor.energy, #track)] or 0
  end,
  min = 0,
}

event "pay" {
  doc = "A survivor spends AP on another's action.",
  fields = { who = "survivor", amount = 1 },
  can = function(e)
    return e.who.ap >= e.amount
  end,
  resolve = function(e)
    if e.amount <= 0 then
      e.cancelled = true
      return
    end
    e.who.ap = math.max(0, e.who.ap - e.amount)
    say("{} joins in, for {} AP.", e.who, e.amount)
  end,
}

event "boost" {
  doc = "A survivor gets extra AP for the present turn.",
  fields = { who = "survivor", amount = "integer" },
  resolve = function(e)
    e.amount = math.max(e.amount, -e.who.ap)
    e.who.ap = e.who.ap + e.amount
  end,
}

event "gain_xp" {
  fields = { who = "survivor", amount = "integer" },
  can = function(e)
    return e.who.in_play and e.who.xp < MOST_XP
  end,
  resolve = function(e)
    e.who.xp = math.max(0, math.min(MOST_XP, e.who.xp + e.amount))
    say("{} has {} XP.", e.who, e.who.xp)
  end,
}

event "learn" {
  fields = { who = "survivor", skill = "id:skill" },
  resolve = function(e)
    say("{} learns {}.", e.who, create(e.skill, e.who))
  end,
}

action "learn" {
  anytime = true,
  label = function(survivor, skill)
    return text("Learn {} for {} XP", definition(skill).name, survivor:price(skill))
  end,
  when = function(survivor)
    return survivor.in_play and survivor.xp > 0, "{} has no XP", survivor
  end,
  args = {
    pick("id:skill", function(survivor)
      return survivor:learnable()
    end),
  },
  can = function(survivor, skill)
    if survivor.xp < survivor:price(skill) then
      return false, "it costs {} XP", survivor:price(skill)
    end
    return can.learn { who = survivor, skill = skill }
  end,
  run = function(survivor, skill)
    survivor.xp = survivor.xp - survivor:price(skill)
    emit.learn { who = survivor, skill = skill }
  end,
}
