local ROUNDS_OF_LIGHT = 3

token "light-switch" { name = "Light switch", symbol = "!" }

kind "time_switch" { is = "effect", fields = { rounds = "integer" } }

time_switch "ward-lights" {
  name = "Ward lights",
  text = "They go out when the timer ends. In the dark, everyone evades with one die fewer.",
  automatic = true,
  rounds = ROUNDS_OF_LIGHT,
  after "end of round" {
    when = function(self)
      return self.rounds > 0
    end,
    run = function(self)
      self.rounds = self.rounds - 1
      if self.rounds == 0 then
        say "The lights go out."
      end
    end,
  },
  modify "note" {
    of = "self",
    set = function(self)
      return self.rounds > 0 and text("rounds left: {}", self.rounds) or "out"
    end,
  },
  modify "evade" {
    when = function(self)
      return self.rounds == 0
    end,
    add = -1,
  },
}

action "lights" {
  label = "Press the light switch",
  when = function(character)
    return character.at:has "light-switch", "there is no switch here"
  end,
  run = function()
    find("ward-lights").rounds = ROUNDS_OF_LIGHT
    say("The lights will burn for {} rounds.", ROUNDS_OF_LIGHT)
  end,
}

measure "sleepwalker-woke" {
  value = function()
    local boss = all("sleepwalker")[1]
    return (not boss or boss.mutated) and 1 or 0
  end,
}
