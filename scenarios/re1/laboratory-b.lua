-- Special rule: the alarm.

effect "lockdown" {
  name = "Lockdown",
  icon = "hourglass",
  text = "A counter comes off after each round. With the last, the scenario is lost.",
  counters = { round = 7 },
  stand_in = true,
  modify "note" {
    of = "self",
    set = function(self)
      return text("rounds left: {}", self:count_counters "round")
    end,
  },
  after "end of round" {
    name = "Count down",
    run = function(self)
      self:add_counters("round", -1)
      say("Rounds until the lockdown: {}.", self:count_counters "round")
      if self:count_counters "round" == 0 then
        emit.scenario_over { won = false, reason = "The laboratory has sealed itself." }
      end
    end,
  },
}

rule "the-alarm" {
  after "kill" {
    target = "tyrant",
    run = function()
      say "Sirens start up, and the shutters begin to close."
      apply "lockdown"
    end,
  },
}
