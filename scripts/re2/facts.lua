-- What this title adds to the cards that players point at.
local phrases = require "resident-evil/phrases"
local rows = require "resident-evil/card-rows"

extend.kind "character" {
  defaults = {
    facts = function(self)
      return list.join(rows.character(self), {
        self.poisoned and { "Poisoned", "Takes 1 damage whenever the poison symbol comes up" },
        phrases.listed("Proficient with", list.map(self.weapons, phrases.named)),
      })
    end,
  },
}

extend.kind "weapon" {
  defaults = {
    facts = function(self)
      return list.join(rows.weapon(self), {
        self.blast and { "Blast", "Its results may be shared among the enemies in one square" },
        self.fire and { "Fire", "Some enemies take more from it" },
        self.universal and { "Universal", "It needs no proficiency" },
      })
    end,
  },
}

---@param enemy enemy
---@return table|false
local function weakness(enemy)
  return enemy.weak_to_fire > 0 and { "Weak to fire", text("Takes {} more", enemy.weak_to_fire) }
end

extend.kind "enemy" {
  defaults = {
    facts = function(self)
      local special = self.called_attack
      return list.join(rows.enemy(self), {
        special and { special.name, rows.attack_in_words(special) } or false,
        weakness(self),
      })
    end,
  },
}

extend.kind "boss" {
  defaults = {
    facts = function(self)
      return list.join(rows.boss(self), { weakness(self) })
    end,
  },
}
