-- Characters and their health track.
local FINE = 5
local LEVELS = { "Danger", "Wounded", "Caution", "Grazed", "Fine" }

kind "character" {
  is = "figure",
  unique = true,
  fields = {
    evade = { "integer", doc = "Blue dice in an evade roll." },
    slots = { "integer", doc = "The inventory limit." },
    health = { "integer", default = FINE, doc = "5 is Fine, 3 Caution, 1 Danger and 0 unconscious." },
    actions = { "integer", default = 0, doc = "Left in this turn." },
    escaped = false,
  },
  defaults = { size = 1 },
  methods = {
    ---Whether the character is on the board and conscious. Enemies ignore all others.
    ---@param self character
    ---@return boolean
    standing = function(self)
      return self.health > 0 and self.cell ~= nil
    end,

    ---@param self character
    ---@return string
    condition = function(self)
      return self.escaped and "Safe" or LEVELS[self.health] or "Unconscious"
    end,
  },
}

value "evade" { doc = "How many dice a character rolls to evade.", min = 0 }

event "damage" {
  doc = "A character loses health, or an enemy takes wounds.",
  fields = { target = "figure", amount = "integer", source = "entity?" },
  can = function(e)
    return e.target.in_play and e.amount > 0
  end,
  resolve = function(e)
    e.target:suffer(e.amount, e.source)
  end,
}

extend.kind "character" {
  methods = {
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

event "knock_out" {
  doc = "A character drops past Danger.",
  fields = { target = "character", source = "entity?" },
  resolve = function(e)
    e.target.health = 0
    say("{} falls unconscious.", e.target)
    if active() == e.target then
      end_phase "turn"
    end
  end,
}

event "heal" {
  fields = { target = "character", amount = "integer", source = "entity?" },
  can = function(e)
    if e.target.health == 0 then
      return false, "{} is unconscious", e.target
    end
    return e.target.health < FINE, "{} is not hurt", e.target
  end,
  resolve = function(e)
    e.target.health = math.min(FINE, e.target.health + e.amount)
    say("{} heals: {} ({}/{}).", e.target, e.target:condition(), e.target.health, FINE)
  end,
}
