-- Easy and solo mode, as far as the titles agree on them. Either goes with the other, and with a campaign.
local health = require "health"

option "easy" { doc = "Easy mode: more ink ribbons, ammunition and healing." }
option "solo" { doc = "Solo mode: only the first character plays, bosses are weaker, and no one blow fells." }

value "extra_cards" {
  doc = "How many tension cards a scenario adds in place of ink ribbons. The context is how many it has to add.",
  base = function(count)
    return count
  end,
}

rule "easy-mode" {
  option = "easy",
  modify "keeps_typewriter" { set = true },

  modify "rounds" {
    set = function(_, _, weapon)
      return weapon.max_ammo
    end,
  },

  -- Only healing is improved: resuscitation still gives Caution.
  modify "heals" { of = "first-aid-spray", set = health.FINE },

  -- An attack that allows no evade roll cannot have been a failed one.
  modify "pushes_back" {
    when = function()
      local e = current "enemy_attack"
      return not (e and (e.unavoidable or e.attack and e.attack.unavoidable))
    end,
    set = function(_, character)
      return character.at:contents "enemy"
    end,
  },
}

rule "easy-ribbons" {
  option = "easy",
  modify "ribbons" {
    set = function()
      return #party()
    end,
  },
  modify "extra_cards" {
    set = function(_, count, available)
      return available or count
    end,
  },
}

value "softened" {
  doc = "Whether solo mode softens an `outright` effect, which is the subject.",
  base = function(effect)
    return effect == "unconscious"
  end,
}

rule "solo-mode" {
  option = "solo",

  before "start of game" {
    name = "Alone",
    run = function()
      for _, other in ipairs(list.without(party(), party()[1])) do
        destroy(other)
      end
    end,
  },

  instead "outright" {
    name = "Mercy",
    when = function(_, e)
      return e.target.health > health.DANGER and value.softened(e.effect)
    end,
    run = function(_, e)
      tally("damage-taken", e.target.health - health.DANGER, e.target)
      e.target.health = health.DANGER
      say("{} barely stays up: {}.", e.target, e.target:condition())
    end,
  },
}
