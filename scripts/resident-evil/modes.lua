-- Easy and solo mode, as far as the titles agree on them. Either goes with the other, and with a campaign.
-- A standalone game is a scenario that is played outside its campaign.
local health = require "health"
local scenario = require "scenario"

option "easy" { doc = "Easy mode: more ink ribbons, ammunition and healing." }
option "solo" { doc = "Solo mode: only the first character plays, bosses are weaker, and no one blow fells." }

value "extra_cards" {
  doc = "How many tension cards a scenario adds in place of ink ribbons. The context is how many it has to add.",
  base = function(count)
    return count
  end,
}

value "eased" {
  doc = "Whether the adjustment of easy mode that the context names is on: typewriters, ammunition, sprays or pushes.",
  base = function()
    return game.easy
  end,
}

---@param adjustment string
---@return fun(): boolean
local function eased(adjustment)
  return function()
    return value.eased(game, adjustment)
  end
end

rule "easy-mode" {
  modify "keeps_typewriter" { when = eased "typewriters", set = true },

  modify "rounds" {
    when = eased "ammunition",
    set = function(_, _, weapon)
      return weapon.max_ammo
    end,
  },

  -- Only healing is improved: resuscitation still gives Caution.
  modify "heals" { of = "first-aid-spray", when = eased "sprays", set = health.FINE },

  modify "pushes_all" { when = eased "pushes", set = true },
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
      destroy(list.without(party(), party()[1]))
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

extend.kind "scenario" {
  fields = { gear = { "id:item[]", default = {}, doc = "What the characters share out in a standalone game." } },
}

rule "standalone" {
  after "set_up" {
    name = "Gear to share",
    priority = "sharing-gear",
    when = function()
      return #game.scenario.gear > 0 and not game.campaign
    end,
    run = function()
      scenario.share_out(game.scenario.gear)
    end,
  },
}
