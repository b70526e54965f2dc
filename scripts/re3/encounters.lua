-- This title's side of the rules for encounters, and the events of its tables.
local tables = require "resident-evil/encounter-tables"

extend.kind "happening" {
  fields = {
    resolvable = { "function?", doc = "(character): whether it can be resolved. If not, the die is rolled again." },
  },
}

---@param part table of a result
---@param character character
---@return boolean
local function can_resolve_part(part, character)
  local resolvable = part.event and definition(part.event).resolvable
  if resolvable then
    return (resolvable(active() or character))
  elseif part.spawn and tables.is_corpse(part.spawn) then
    return (can.leave_corpse { at = character.cell, corpse = part.spawn })
  end
  return not part.spawn or can.spawn { enemy = part.spawn, near = character }
end

---Whether anything of a result can be resolved.
---@param result table
---@param character character
---@return boolean
local function can_resolve(result, character)
  return list.find(tables.parts(result), function(part)
    return can_resolve_part(part, character)
  end) ~= nil
end

rule "encounter-rerolls" {
  before "encounter" {
    is_listed = false,
    when = function(_, e)
      return current "encounter_roll" and not can_resolve(e.result, e.who)
    end,
    run = function(_, e)
      local colour = (current "encounter_roll" --[[@as event.encounter_roll]]).colour
      -- A table with nothing else to give would be rolled for ever.
      e.cancelled = list.find(game.scenario.encounters[colour], function(result)
        return can_resolve(result, e.who)
      end) ~= nil
      if e.cancelled then
        say "That cannot be resolved, so the die is rolled again."
        emit.encounter_roll { who = e.who, colour = colour }
      end
    end,
  },
}

happening "fresh-kill" {
  name = "Fresh Kill",
  text = "A corpse lies in the active character's square.",
  stand_in = true,
  resolvable = function(character)
    return can.leave_corpse { at = character.cell }
  end,
  run = function(_, character)
    emit.leave_corpse { at = character.cell }
  end,
}

happening "falling-debris" {
  name = "Falling Debris",
  text = "The active character must evade, or takes 1.",
  stand_in = true,
  run = function(self, character)
    character:dodge(self)
  end,
}

happening "flare-up" {
  name = "Flare-up",
  text = "A fire breaks out in the active character's square.",
  stand_in = true,
  resolvable = function(character)
    return can.ignite { at = character.cell }
  end,
  run = function(_, character)
    emit.ignite { at = character.cell }
  end,
}
