-- Special rules: flooded tiles, and tension cards in place of ink ribbons.
local CARDS_EACH, CARDS_SET_ASIDE = 3, 12

token "sewage" { name = "Sewage", symbol = "~", ink = "green", stand_in = true }
token "sluice-wheel" { name = "Sluice wheel", symbol = "w", ink = "yellow", stand_in = true }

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

action "drain" {
  label = "Turn the sluice wheel",
  when = function(character)
    if not (character:has "crank" and character.at:has "sluice-wheel") then
      return false, "it takes the Crank, in the sluice wheel's square"
    end
    return #all "sewage" > 0, "the channels are dry"
  end,
  run = function(character)
    say("{} turns the wheel, and the channels drain.", character)
    for _, sewage in ipairs(all "sewage") do
      destroy(sewage)
    end
  end,
  hint = function()
    return 3
  end,
}

rule "no-typewriters" {
  modify "ribbons" { max = 0 },
  after "set_up" {
    run = function()
      emit.add_tension { cards = list.times("all-clear", value.extra_cards(CARDS_EACH * #party(), CARDS_SET_ASIDE)) }
    end,
  },
}
