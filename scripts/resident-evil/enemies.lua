-- Enemies: their reference cards and their wounds.

---An attack profile. A title may add effects of its own, by a hook on `enemy_hit`.
---@class profile
---@field range integer
---@field damage? integer
---@field push? boolean
---@field effect? "unconscious"|"killed"
---@field evade? "low"|"middle"|"top" the lowest result that evades it, whatever the size and the crowd
---@field unavoidable? boolean
---@field all? boolean of a boss's attack: it is made on each character in range
---@field name? string of a special attack
---@field mark? string of one of its `specials`: the symbol that sets it off
---@field assault? boolean the enemy is put in its target's square, at a moment that the title gives
---@field move? integer|true of a special attack: the squares moved first, or `true` for a move reaction

kind "enemy" {
  is = "figure",
  fields = {
    threat = "integer",
    hit_points = "integer",
    movement = "integer",
    attack = {
      "table",
      doc = "The profile of its basic attack: `range`, and any of `damage`, `push = true`, `unavoidable = true`, "
        .. '`effect = "unconscious"` or `"killed"`, `evade = "low"`, `"middle"` or `"top"`, and what the title adds.',
    },
    reacts = true,
    model = { "id:enemy?", doc = "The enemy whose models it shares, and which it is `like`." },
    supply = { "integer", doc = "How many models the box has." },
    wounds = 0,
  },
  defaults = {
    size = 1,
    icon = "biohazard",
    ink = "red",
    describe = function(self)
      return self.wounds > 0 and text("{}/{} wounds", self.wounds, self.hit_points) or nil
    end,
  },
  methods = {
    ---@param self enemy
    ---@param amount integer
    ---@param source? entity
    suffer = function(self, amount, source)
      self.wounds = self.wounds + math.max(amount, 0)
      if self.wounds >= self.hit_points then
        emit.kill { target = self, source = source, at = self.cell }
      else
        say("{} takes {} damage ({}/{}).", self, amount, self.wounds, self.hit_points)
      end
    end,
  },
}

value "movement" { doc = "How many squares an enemy moves in a reaction.", min = 0 }

event "kill" {
  doc = "An enemy dies. Meanwhile it takes no damage.",
  fields = { target = "enemy", source = "entity?", at = "cell?" },
  death_of = "target",
  can = function(e)
    return e.target.in_play, "{} is not in play", e.target
  end,
  resolve = function(e)
    say("{} is killed.", e.target)
    tally("enemies-killed", 1)
    destroy(e.target)
  end,
}
