kind "torchbearer" {
  is = "character",
  fields = { battery = { "integer", doc = "How many more times the torch can dazzle." } },
}

torchbearer "odile" {
  name = "Odile",
  text = "Night Rounds: once a turn, opening or closing a door costs her no action. "
    .. "Torch: three times a scenario, one action dazzles an enemy within 2 squares, "
    .. "and its next attack on one character fails.",
  symbol = "O",
  evade = 2,
  slots = 6,
  weapons = { "knife", "handgun", "shotgun" },
  battery = 3,
  modify "note" {
    of = "self",
    set = function(self)
      return text("battery {}", self.battery)
    end,
  },
  after "door" {
    name = "Night Rounds",
    by = "self",
    limit = "once per turn",
    run = function(self)
      say("{} knows this door by heart.", self)
      self.actions = self.actions + 1
    end,
  },
  -- A campaign keeps its characters, so the battery would otherwise stay flat.
  after "set_up" {
    name = "Fresh Battery",
    run = function(self)
      self.battery = definition("odile").battery
    end,
  },
  action "dazzle" {
    label = "Dazzle {}",
    args = { pick "enemy" },
    when = function(self)
      return self.battery > 0, "the battery is flat"
    end,
    can = function(self, enemy)
      if enemy:has "dazzled" then
        return false, "{} is dazzled already", enemy
      end
      return self:reaches(enemy, 2)
    end,
    run = function(self, enemy)
      self.battery = self.battery - 1
      say("{} dazzles {}. Battery: {}.", self, enemy, self.battery)
      apply("dazzled", enemy)
    end,
  },
}

effect "dazzled" {
  name = "Dazzled",
  text = "The bearer's next attack on one character fails.",
  instead "enemy_attack" {
    enemy = "holder",
    run = function(self, e)
      say("{} lashes out at nothing.", e.enemy)
      destroy(self)
    end,
  },
}
