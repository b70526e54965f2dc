-- Special rules: flooded tiles, and tension cards in place of ink ribbons.
local CARDS_EACH, CARDS_SET_ASIDE = 3, 12

token "sewage" { name = "Sewage", symbol = "~", icon = "water", ink = "green", stand_in = true }

objective "sluice-wheel" {
  name = "Sluice wheel",
  text = "The channels drain.",
  task = "turn the sluice wheel",
  needs = "crank",
  symbol = "w",
  icon = "gear",
  stand_in = true,
  run = function()
    destroy(all "sewage")
  end,
}

rule "flooded-tiles" {
  after "end of actions" {
    when = function(_, e)
      return e.actor:standing() and #e.actor.tile:all "sewage" > 0 and can.poison { target = e.actor }
    end,
    run = function(_, e)
      say("Something brushes against {} under the water.", e.actor)
      if not emit.evade({ who = e.actor }).passed then
        emit.poison { target = e.actor }
      end
    end,
  },
}

rule "no-typewriters" {
  -- No number of All Clears that the box has would see three or four through.
  modify "ribbons" {
    max = function()
      return #party() >= 3 and 1 or 0
    end,
  },
  after "set_up" {
    run = function()
      emit.add_tension { cards = list.times("all-clear", value.extra_cards(CARDS_EACH * #party(), CARDS_SET_ASIDE)) }
    end,
  },
}
