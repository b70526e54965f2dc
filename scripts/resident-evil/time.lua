-- Running out of tension cards, and the ink ribbons and typewriters that put it off.

extend.kind "scenario" {
  fields = {
    reshuffles = { "boolean", default = false, doc = "An empty tension deck is refilled, and there are no ribbons." },
  },
}
extend.kind "game" { fields = { ribbons = { "integer", default = 0, doc = "The ink ribbons that all share." } } }

value "reshuffles" { doc = "Whether a scenario refills its empty tension deck. If not, a draw from it loses." }

value "ribbons" {
  doc = "How many ink ribbons a scenario starts with.",
  min = 0,
  base = function()
    return #party() <= 2 and 1 or 2
  end,
}

value "keeps_typewriter" { doc = "Whether a typewriter stays on the board after use.", base = false }

rule "time" {
  after "set_up" {
    name = "Ink ribbons",
    priority = "ahead-of-cards",
    run = function()
      game.ribbons = value.reshuffles(game.scenario) and 0 or value.ribbons(game.scenario)
    end,
  },

  instead "exhausted" {
    name = "Out of time",
    pile = "tension-deck",
    when = function()
      return not value.reshuffles(game.scenario)
    end,
    run = function()
      emit.scenario_over { won = false, reason = "The tension deck has run out." }
    end,
  },
}

kind "desk" { is = "token" }
desk "typewriter" {
  name = "Typewriter",
  symbol = "T",
  icon = "typewriter",
  ink = "cyan",
  size = 1,
  -- A boss can push it, and the exit tile stands for what lies beyond the playing area.
  forbid "move" {
    reason = "it cannot leave the board",
    who = "self",
    when = function(_, e)
      return e.to.tile == game.scenario.leave_by
    end,
  },
}

event "refresh" {
  doc = "An ink ribbon is spent at a typewriter, to shuffle the tension discards back in.",
  fields = { who = "character", typewriter = "desk" },
  can = function(e)
    if game.ribbons == 0 then
      return false, "no ink ribbon is left"
    end
    return value.within_reach(e.who, e.typewriter), "the typewriter is not within reach"
  end,
  resolve = function(e)
    local deck = find "tension-deck"
    game.ribbons = game.ribbons - 1
    deck:shuffle_in(find "tension-discards")
    say("{} spends an ink ribbon at the typewriter. The tension deck has {} cards.", e.who, #deck)
    if not value.keeps_typewriter(e.typewriter) then
      destroy(e.typewriter)
    end
  end,
}

action "refresh" {
  label = "Spend an ink ribbon at the typewriter",
  args = { pick "desk" },
  can = function(character, typewriter)
    return can.refresh { who = character, typewriter = typewriter }
  end,
  run = function(character, typewriter)
    emit.refresh { who = character, typewriter = typewriter }
  end,
}
