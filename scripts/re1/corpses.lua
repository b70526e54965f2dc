-- Corpses, and the Tough Hide that leaves them.

remains "corpse" {
  name = "Corpse",
  text = "After an action that ends here, the encounter die's symbol turns every corpse in the square into a Zombie.",
  becomes = "zombie",
  supply = 16,
}

extend.kind "character" {
  fields = {
    made_corpse = { "boolean", default = false, doc = "The attack under way has left a corpse at their feet." },
  },
}

---@param e event.kill
---@return boolean
local function is_decapitated(e)
  local blow = current "damage"
  return e.source ~= nil and e.source:is "weapon" and value.decapitates(e.source, blow and blow.amount or 0)
end

extend.value "corpses_spill" { base = true }

rule "mansion-corpses" {
  -- The hook is a rule's, since the corpse takes the room that the Zombie has left.
  after "kill" {
    name = "Tough Hide",
    target = "zombie",
    when = function(_, e)
      return e.at and not game.scenario.tutorial and not is_decapitated(e)
    end,
    run = function(_, e)
      local attack = current "attack"
      local before = attack and #attack.who.at:contents "remains"
      emit.leave_corpse { at = e.at }
      if attack and #attack.who.at:contents "remains" > before then
        attack.who.made_corpse = true
      end
    end,
  },

  modify "pushed_first" {
    name = "Where the corpse will lie",
    of = "zombie",
    when = function()
      return not game.quick and not game.scenario.tutorial
    end,
    set = true,
  },

  forbid "disturb" {
    name = "Only just fallen",
    reason = "the attack itself has left a corpse there",
    when = function(_, e)
      return e.who.made_corpse
    end,
  },

  after "action:attack" {
    name = "Settled",
    priority = "just-behind",
    run = function(_, e)
      e.actor.made_corpse = false
    end,
  },
}
