-- This title's side of the rules for actions.

extend.value "reaches_round_corners" { base = true }
extend.value "mixes_herbs" { base = true }

rule "used-items" {
  after "use_item" {
    name = "Spent",
    when = function(_, e)
      return e.item.in_play and not e.item:is "weapon" and not e.item:is "scenario_item"
    end,
    run = function(_, e)
      e.item:discard()
    end,
  },
}

local GIVING_UP = "The players give up."

action "abandon" {
  label = "Abandon the scenario",
  anytime = true,
  shared = true,
  concedes = true,
  when = function()
    return during "scenario", "no scenario is being played"
  end,
  can = function()
    return can.scenario_over { won = false, reason = GIVING_UP }
  end,
  run = function()
    emit.scenario_over { won = false, reason = GIVING_UP }
  end,
}
