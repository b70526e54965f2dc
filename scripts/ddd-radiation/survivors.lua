-- What radiation does to survivors.
local dice = require "ddd/dice"

local MOST_LEVELS, MOST_DICE = 3, 3

condition "radiation-level" {
  name = "Radiation",
  text = "Costs 1 energy at the start of each round.",
  icon = "radiation",
}

value "exposure" {
  doc = "The dice of a survivor's radiation check on entering a room, which is the context.",
  base = function(survivor, room)
    local monster = list.find(room:contents "monster", function(other)
      return other.irradiated
    end)
    local companion = list.find(room:contents "survivor", function(other)
      return other ~= survivor and other:has "radiation-level"
    end)
    return (room.tile:has "radiation-marker" and 3 or 0) + (monster and 2 or 0) + (companion and 1 or 0)
  end,
  max = MOST_DICE,
}

event "radiation_check" {
  fields = { who = "survivor", dice = "integer" },
  can = function(e)
    return e.dice > 0 and #e.who:contents "radiation-level" < MOST_LEVELS
  end,
  resolve = function(e)
    if list.has(dice.survivors(e.dice, "radiation", e.who), "failure") then
      create("radiation-level", e.who)
      say("{} is irradiated: level {}.", e.who, #e.who:contents "radiation-level")
      tally("radiation-levels", 1, e.who)
    end
  end,
}

measure "radiation-levels" { doc = "Levels that survivors gained, and in which rooms." }

rule "radiation-sickness" {
  after "enter" {
    who = "survivor",
    when = function(_, e)
      return e.who.cell == e.room
    end,
    run = function(_, e)
      local survivor = e.who --[[@as survivor]]
      emit.radiation_check { who = survivor, dice = value.exposure(survivor, e.room) }
    end,
  },

  -- In the showdown, that is at its start and after each reaction.
  before "start of readying" {
    run = function()
      for _, survivor in ipairs(all "survivor") do
        local levels = #survivor:contents "radiation-level"
        if levels > 0 then
          say("Radiation weakens {}.", survivor)
          emit.damage { target = survivor, amount = levels, source = survivor:has "radiation-level" }
        end
      end
    end,
  },
}
