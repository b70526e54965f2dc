-- The Reset card. Each survivor's is `like` this one.
local survivors = require "survivors"

pile "face-down-items" { name = "face-down items" }

event "reset" {
  doc = "Cards and items come back. What triggers on a reset is an `after` hook.",
  fields = { who = "survivor" },
  resolve = function(e)
    say("{} resets: discards return to hand, and items turn face-up.", e.who)
    for _, survivor in ipairs(survivors.living()) do
      for _, card in ipairs(list.join(survivor:discards(), survivor:face_down_items())) do
        place(card, survivor)
      end
    end
  end,
}

skill "reset" {
  name = "Reset",
  text = "Everyone's discards and flipped items come back. Weather +1.",
  icon = "cycle",
  speed = "normal",
  icons = { "move/attack" },
  range = 1,
  effect = "reset",
  stand_in = { "speed", "icons", "range" },

  survivors.effect("reset", "Reset now", function(survivor)
    emit.reset { who = survivor }
  end, function(survivor)
    return can.reset { who = survivor }
  end),

  before "end of actions" {
    name = "Reset at the latest",
    actor = "holder",
    when = function(self)
      return self.at.using == self and self.at.effect_left
    end,
    run = function(self)
      emit.reset { who = self.at }
    end,
  },

  forbid "discard_skill" { card = "self", reason = "a Reset card is never discarded" },

  modify "weather_icons" {
    add = 1,
    when = function(self)
      return self.at.card == self
    end,
  },
}
