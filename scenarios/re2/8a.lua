-- Special rules: the countdown, and help from the shadows.

---@return integer
local function rounds_allowed()
  return #party() >= 3 and 20 or definition("self-destruct").rounds
end

kind "timer" { is = "effect", fields = { rounds = "integer" } }

timer "self-destruct" {
  name = "Self-destruct",
  icon = "clock",
  text = "The scenario is lost when its last round ends.",
  rounds = 30,
  stand_in = true,
  facts = function(self)
    return { { "Rounds left", self.rounds } }
  end,
  after "end of round" {
    run = function(self)
      self.rounds = self.rounds - 1
      if self.rounds == 0 then
        emit.scenario_over { won = false, reason = "The laboratory has blown up." }
      elseif self.rounds % 5 == 0 or self.rounds < 5 then
        say("A calm voice counts down the rounds: {}.", self.rounds)
      end
    end,
  },
}

panel "countdown-panel" {
  name = "Countdown",
  rows = function()
    return list.map(all "self-destruct", function(timer)
      return { "Rounds left", value = timer.rounds, max = rounds_allowed(), icon = "clock", ink = "red" }
    end)
  end,
}

effect "watcher" {
  name = "Watcher in the shadows",
  icon = "eye",
  text = "Whoever makes Birkin mutate is thrown a Rocket Launcher.",
  stand_in = true,
  after "attack" {
    target = "birkin",
    when = function(_, e)
      return (e.target --[[@as boss]]).mutated and e.who:standing()
    end,
    run = function(self, e)
      say "Someone in the shadows throws something down."
      destroy(self)
      emit.gain { who = e.who, item = create "rocket-launcher" }
    end,
  },
}

rule "last-train" {
  -- They lie on the platform, and so leave with the board.
  after "set_up" {
    run = function()
      apply("self-destruct", find "P", { rounds = rounds_allowed() })
      apply("watcher", find "P")
    end,
  },
}
