-- The health track, unconsciousness and death.
local standing = require("characters").standing
local FINE, CAUTION = 5, 3
local LEVELS = { "Danger", "Wounded", "Caution", "Grazed", "Fine" }

extend.kind "character" {
  fields = {
    health = { "integer", default = FINE, doc = "5 is Fine, 3 Caution, 1 Danger and 0 unconscious or dead." },
    poisoned = false,
    dead = false,
    felled_by = { "entity?", doc = "What last brought the character down." },
  },
  methods = {
    ---@param self character
    ---@return string
    condition = function(self)
      return self.escaped and "Safe" or self.dead and "Dead" or LEVELS[self.health] or "Unconscious"
    end,

    ---@param self character
    ---@param amount integer
    ---@param source? entity
    suffer = function(self, amount, source)
      if amount <= 0 or self.health == 0 then
        return
      end
      tally("damage-taken", math.min(amount, self.health), self)
      if amount >= self.health then
        emit.knock_out { target = self, source = source }
      else
        self.health = self.health - amount
        say("{} takes {} damage: {} ({}/{}).", self, amount, self:condition(), self.health, FINE)
      end
    end,
  },
}

---Whether some damage would do anything.
---@param e event.damage
---@return boolean
local function hurts(e)
  local target = e.target
  if e.amount <= 0 or not target.in_play or dying(target) then
    return false
  end
  return not target:is "character" or target.health > 0
end

event "damage" {
  doc = "A character loses health, or an enemy takes wounds.",
  fields = { target = "figure", amount = "integer", source = "entity?", fire = false },
  can = hurts,
  resolve = function(e)
    e.target:suffer(e.amount, e.source)
  end,
}

-- A `before` hook may use the damage up, or fell its target. This goes first, so that no other `instead` is spent.
rule "spent-damage" {
  instead "damage" {
    name = "No damage is left",
    priority = "before-replacements",
    quiet = true,
    when = function(_, e)
      return not hurts(e)
    end,
    run = function(_, e)
      say("{} takes no damage.", e.target)
    end,
  },
}

event "heal" {
  fields = { target = "character", amount = "integer", source = "entity?" },
  can = function(e)
    if e.target.health == 0 then
      return false, e.target.dead and "{} is dead" or "{} is unconscious", e.target
    end
    return e.target.health < FINE, "{} is not hurt", e.target
  end,
  resolve = function(e)
    if e.amount <= 0 or e.target.health == 0 then
      e.cancelled = true
      return
    end
    e.target.health = math.min(FINE, e.target.health + e.amount)
    say("{} heals: {} ({}/{}).", e.target, e.target:condition(), e.target.health, FINE)
  end,
}

-- What poison does is up to each title.
event "poison" { doc = "A character is poisoned.", fields = { target = "character" } }

---@param character character
---@param source? entity
local function fall(character, source)
  character.health, character.felled_by = 0, source
  if active() == character then
    end_phase "turn"
  end
end

event "knock_out" {
  doc = "A character drops past Danger.",
  fields = { target = "character", source = "entity?" },
  death_of = "target",
  can = function(e)
    return e.target.health > 0, "{} is down already", e.target
  end,
  resolve = function(e)
    if e.target.health == 0 then
      e.cancelled = true
      return
    end
    say("{} falls unconscious.", e.target)
    fall(e.target, e.source)
  end,
}

event "death" {
  doc = "A character dies. The model stays where it fell.",
  fields = { target = "character", source = "entity?" },
  death_of = "target",
  can = function(e)
    return not e.target.dead, "{} is dead already", e.target
  end,
  resolve = function(e)
    if e.target.dead then
      e.cancelled = true
      return
    end
    say("{} dies.", e.target)
    e.target.dead = true
    fall(e.target, e.source)
  end,
}

event "outright" {
  doc = "An effect knocks a character out, or kills them, whatever their health.",
  fields = { target = "character", source = "entity?", effect = one_of("unconscious", "killed") },
  resolve = function(e)
    emit[e.effect == "killed" and "death" or "knock_out"] { target = e.target, source = e.source }
  end,
}

event "resuscitate" {
  fields = { target = "character" },
  can = function(e)
    return e.target.health == 0 and not e.target.dead, e.target.dead and "{} is dead" or "{} is conscious", e.target
  end,
  resolve = function(e)
    e.target.health = CAUTION
    say("{} is back on their feet: {} ({}/{}).", e.target, e.target:condition(), CAUTION, FINE)
  end,
}

value "boxed_sprays_count" { doc = "Whether the item box is among the `spray_sources`.", base = false }

value "spray_sources" {
  doc = "The characters and piles whose First-Aid Sprays keep an unconscious character alive.",
  -- One who has left the board cannot bring a Spray back.
  base = function()
    local present = list.filter(party(), function(character)
      return not character.escaped
    end)
    return list.join(present, { find "deck-b" }, value.boxed_sprays_count(game) and { find "stored-items" } or {})
  end,
}

value "death_loses" { doc = "Whether this character's death loses the scenario.", base = true }

---@param holder entity
---@return boolean
local function has_spray(holder)
  return holder:has "first-aid-spray" ~= nil
end

---@param character character
---@return boolean
local function is_beyond_help(character)
  local unconscious = character.health == 0 and not character.dead and character.cell ~= nil
  return unconscious and not list.find(value.spray_sources(character), has_spray)
end

local function give_up_on_the_unconscious()
  for _, character in ipairs(party()) do
    if is_beyond_help(character) then
      say("No First-Aid Spray is left for {}.", character)
      emit.death { target = character, source = character.felled_by }
    end
  end
end

---@return boolean
local function nobody_stands()
  return #standing() == 0
end

---@param e table a `knock_out` or a `death`
local function lose(_, e)
  local cause = e.source and definition(e.source.def).name
  -- The log has only just told of a death, so this gives what follows from it.
  local fate = text(e.target.dead and "The party cannot go on without {}" or "{} was brought down", e.target)
  local with_cause = e.target.dead and "{} (cause: {})." or "{}: {}."
  emit.scenario_over { won = false, reason = cause and text(with_cause, fate, cause) or fate .. "." }
end

-- The low priorities let a tutorial's defeat, and a victory that the fall brings about, come first.
rule "casualties" {
  after "knock_out" { name = "Overwhelmed", priority = "just-behind", when = nobody_stands, run = lose },
  after "knock_out" { name = "No Spray to be had", priority = "last-hopes", run = give_up_on_the_unconscious },
  after "discard" { name = "The last Spray is gone", item = "first-aid-spray", run = give_up_on_the_unconscious },
  after "escape" { name = "The last Spray is carried off", run = give_up_on_the_unconscious },
  after "action:store" { name = "The last Spray is put away", run = give_up_on_the_unconscious },

  after "death" {
    name = "A fatal loss",
    priority = "just-behind",
    when = function(_, e)
      return value.death_loses(e.target) or nobody_stands()
    end,
    run = lose,
  },
  after "death" { name = "The last Spray's holder dies", priority = "last-hopes", run = give_up_on_the_unconscious },
}

return {
  DANGER = 1,
  FINE = FINE,
  give_up_on_the_unconscious = give_up_on_the_unconscious,
  lose = lose,
}
