-- Special rule: the siege, which begins with the call for help.

token "breach" { name = "Breach", symbol = "B", icon = "window", ink = "red", stand_in = true }

kind "vigil" { is = "effect", fields = { rounds = "integer" } }

vigil "siege" {
  name = "Siege",
  icon = "clock",
  text = "After each round, two Zombies and a dog appear at each breach. The scenario cannot be won until it is over.",
  rounds = 5,
  stand_in = true,
  facts = function(self)
    return { { "Rounds left", self.rounds } }
  end,
  modify "goal_met" { set = false },
  modify "note" {
    of = "self",
    set = function(self)
      return text("rounds left: {}", self.rounds)
    end,
  },
  after "end of round" {
    run = function(self)
      self.rounds = self.rounds - 1
      if self.rounds == 0 then
        say "A helicopter's guns sweep the street."
        destroy(self)
        return
      end
      say("Rounds until help comes: {}.", self.rounds)
      for _, breach in ipairs(all "breach") do
        emit.spawn { enemy = "zombie", count = 2, at = breach.cell }
        emit.spawn { enemy = "zombie-dog", at = breach.cell }
      end
    end,
  },
}

objective "radio-mast" {
  name = "Radio mast",
  icon = "radio",
  text = "Help is on its way, and so is everything else that heard. The danger level falls by 1.",
  task = "call for help",
  needs = "radio",
  stand_in = true,
  run = function()
    apply "siege"
    emit.danger { amount = -1 }
  end,
}

-- Goals are tested after actions and turns, and this one is met between them.
rule "relief" {
  after "end of round" {
    priority = "just-behind",
    when = function()
      return value.goal_met(game.scenario)
    end,
    run = function()
      emit.scenario_over { won = true, reason = "Help has come." }
    end,
  },
}
